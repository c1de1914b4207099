"""Translate every registry shape into one model."""
