"""Required sections and the order of headings."""
