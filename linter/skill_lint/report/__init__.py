"""One module for each output format."""

FORMATS = ("text", "json", "github", "sarif", "junit", "gitlab")
