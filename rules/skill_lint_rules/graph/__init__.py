"""Calls and dependencies between skills."""

IS_REMEMBERED = True
HAS_FILE_RULES = False
