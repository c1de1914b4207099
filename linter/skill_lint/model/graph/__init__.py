"""Who calls and depends on whom."""
