"""Why a file that looks right does not parse."""

from skill_lint.text.source import Source


def likely_cause(source: Source, line: int) -> str | None:
    """A cause that pasting or an editor leaves behind, for a syntax error on this line."""
    written = source.slice(source.line(line))
    if source.text[source.start :].lstrip().startswith("```"):
        return "the text is wrapped in a Markdown code fence"
    # A parser notices only on the next line that a colon before a no-break space ended no key.
    for number in (line, line - 1):
        if number and "\xa0" in source.slice(source.line(number)):
            return f"line {number} holds a no-break space (U+00A0) where an ordinary one is needed"
    if source.path.endswith((".yaml", ".yml")) and written.lstrip(" ").startswith("\t"):
        return "this line is indented with a tab, and YAML needs spaces"
    if source.path.endswith(".toml") and "\r" in source.text.replace("\r\n", ""):
        return "its lines end with a bare carriage return"
    return None
