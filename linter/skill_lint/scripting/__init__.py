"""The linter as a function, for scripts."""
