"""Unfinished work."""
