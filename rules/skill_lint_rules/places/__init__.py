"""Files that lie where their host does not look."""
