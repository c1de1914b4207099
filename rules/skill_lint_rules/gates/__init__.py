"""Declared quality gates."""

IS_REMEMBERED = True
