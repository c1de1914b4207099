"""Links, anchors and bundled files."""
