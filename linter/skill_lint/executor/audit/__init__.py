"""`skill-lint test --contract`: test a harness on data that is made up from its own schemas and template."""
