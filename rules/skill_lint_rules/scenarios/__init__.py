"""Scenarios and evals."""

IS_REMEMBERED = True
