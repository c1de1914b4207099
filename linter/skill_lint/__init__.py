"""A validator and linter for repositories of AI-agent skills."""
