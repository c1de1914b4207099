"""Scenarios and evals."""
