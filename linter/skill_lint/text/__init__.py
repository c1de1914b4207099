"""Text with positions: the vocabulary that every other layer shares."""
