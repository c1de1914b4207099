"""The settings and suppression comments."""
