"""Calls and dependencies between skills."""

IS_REMEMBERED = True
