"""Find the root, list its files and read them."""
