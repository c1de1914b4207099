"""Judge reports and step outputs against quality gates. Nothing here invents content."""
