"""The hosts that load skills, and what each makes of a skill."""
