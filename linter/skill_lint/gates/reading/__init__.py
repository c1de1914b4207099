"""Make sense of a report: its sections, its sources and its citations."""
