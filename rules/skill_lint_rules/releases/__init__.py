"""Whether a change reaches the people who have a plugin installed."""
