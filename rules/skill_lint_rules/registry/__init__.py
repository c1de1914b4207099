"""Registries and manifests against the disk."""

IS_REMEMBERED = True
HAS_FILE_RULES = False
NEEDS_CONTRACTS = True
