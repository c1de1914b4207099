"""One module for each output format. The HTML page shows more than findings, and so is in `views`."""

FORMATS = ("text", "concise", "json", "github", "sarif", "junit", "gitlab", "html")
