"""The README and the other pages that present the skills."""
