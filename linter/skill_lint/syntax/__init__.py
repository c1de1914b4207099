"""Turn source text into immutable documents and data trees with exact spans."""
