"""The reports of `skill-lint test`."""
