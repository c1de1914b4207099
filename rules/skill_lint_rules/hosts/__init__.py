"""What each host accepts."""
