"""Registries and manifests against the disk."""

IS_REMEMBERED = True
