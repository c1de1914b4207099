"""One module for each output format."""

FORMATS = ("text", "concise", "json", "github", "sarif", "junit", "gitlab")
