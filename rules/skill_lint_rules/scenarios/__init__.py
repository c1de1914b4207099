"""Scenarios and evals."""

IS_REMEMBERED = True
HAS_FILE_RULES = False
NEEDS_CONTRACTS = True
