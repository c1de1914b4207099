"""The YAML block that opens a skill."""

IS_REMEMBERED = True
