"""U1 to U6, which mean the same in every harness."""
