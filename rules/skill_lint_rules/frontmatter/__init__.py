"""The YAML block that opens a skill."""
