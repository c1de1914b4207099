"""A quiet review for secrets and hidden instructions. It is no malware scanner."""
