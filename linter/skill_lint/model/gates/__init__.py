"""The quality gates that skills declare, with their output templates."""
