"""Read, validate and query the settings."""
