"""MCP servers and language servers."""
