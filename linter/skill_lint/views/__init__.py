"""Tables and diagrams of the repository, for people and for other programs."""
