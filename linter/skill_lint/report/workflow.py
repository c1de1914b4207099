"""Speak to GitHub's runner: annotations and the job summary. Repository text stays text in both."""

import os
from collections.abc import Iterable

from skill_lint.text.patterns import pattern
from skill_lint.text.severity import Severity
from skill_lint.text.terminal import printable

MAX_SUMMARY_BYTES = 1024 * 1024
_LEVELS = {"error": "error", "warning": "warning", "info": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_CODE_SPAN = pattern(r"`([^`|\\<]+)`")
# Also what GitHub turns into a link or an emoji by itself.
_MARKUP = pattern(r"[\\`*_\[\]<>|&~#$@!]|:(?=//|[\w+-]+:)|(?<=[wW]{3})\.")
_CUT_SHORT = "\nThe rest does not fit in a job summary. The log of this step has all of it.\n"


def in_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def annotation(severity: Severity, *lines: str, **properties: str | int) -> str:
    """One workflow command. The properties are `file`, `line`, `endLine`, `col`, `endColumn` and `title`."""
    written = ",".join(f"{key}={printable(str(value).translate(_IN_PROPERTY))}" for key, value in properties.items())
    message = "\n".join(map(printable, lines)).translate(_IN_MESSAGE)
    return f"::{_LEVELS[severity]} {written}".rstrip() + f"::{message}\n"


def markdown_text(text: str) -> str:
    """Text for a paragraph or a table cell. Only plain code spans survive as markup."""
    parts = _CODE_SPAN.split(printable(text))
    return "".join(
        f"<code>{_literal(part)}</code>" if index % 2 else _literal(part) for index, part in enumerate(parts)
    )


def _literal(text: str) -> str:
    return _MARKUP.sub(lambda found: f"&#{ord(found[0])};", text)


def append_summary(lines: Iterable[str]) -> None:
    """Add Markdown lines to the job summary, if there is one. GitHub drops a summary that is too large, whole."""
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    with open(path, "ab") as file:
        room = MAX_SUMMARY_BYTES - file.tell() - len(_CUT_SHORT)
        if room <= 0:
            return
        for line in lines:
            encoded = f"{line}\n".encode()
            room -= len(encoded)
            if room < 0:
                file.write(_CUT_SHORT.encode())
                return
            file.write(encoded)
