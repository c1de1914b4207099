"""The repository as rules and the executor see it."""
