"""Registries and manifests against the disk."""
