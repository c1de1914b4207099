"""A project's settings for Claude Code."""
