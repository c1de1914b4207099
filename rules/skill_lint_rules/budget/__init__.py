"""Token costs."""
