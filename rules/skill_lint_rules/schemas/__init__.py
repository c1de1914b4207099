"""JSON Schemas, their examples, and how steps fit together."""
