"""Declared quality gates."""
