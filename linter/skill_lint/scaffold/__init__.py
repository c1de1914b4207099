"""`init` and `new`: plan files in memory, then write all of them or none."""
