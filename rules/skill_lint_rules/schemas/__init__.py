"""JSON Schemas, their examples, and how steps fit together."""

IS_REMEMBERED = True
