"""Hooks, wherever they are declared."""
