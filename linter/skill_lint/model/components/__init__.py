"""The hooks and servers that plugins and projects declare."""
