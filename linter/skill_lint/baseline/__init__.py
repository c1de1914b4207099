"""Report only new findings: those that a baseline or an earlier commit does not have."""
