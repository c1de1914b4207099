"""Results that are reused for as long as what they read is unchanged."""
