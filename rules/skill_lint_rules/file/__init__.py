"""A file's name, encoding and characters."""
