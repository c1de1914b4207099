"""Calls and dependencies between skills."""
