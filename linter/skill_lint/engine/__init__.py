"""Run the rules over a repository and collect findings."""
