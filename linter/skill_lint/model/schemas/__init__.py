"""The repository's JSON Schemas, and the skills that they belong to."""
