"""What a rule is, and which rules a run uses."""
