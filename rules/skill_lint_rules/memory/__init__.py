"""`CLAUDE.md`, `AGENTS.md` and rule files."""
