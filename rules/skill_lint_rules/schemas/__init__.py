"""JSON Schemas, their examples, and how steps fit together."""

IS_REMEMBERED = True
HAS_FILE_RULES = False
NEEDS_CONTRACTS = True
