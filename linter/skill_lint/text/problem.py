"""What a rule reports, and how to mend it."""

from typing import Literal, NamedTuple

from skill_lint.text.severity import Severity
from skill_lint.text.span import FILE_START, Span


class Edit(NamedTuple):
    """Put `text` in place of `span`. Without a `path`, the edit is in the problem's own file."""

    span: Span
    text: str
    path: str = ""


class Fix(NamedTuple):
    """Edits that land together or not at all. With `to_utf8`, the problem's file is also written as UTF-8.

    With `link_to`, the problem's file is a symlink, and is pointed at that path from the root.
    """

    safety: Literal["safe", "unsafe"]
    title: str
    edits: tuple[Edit, ...]
    to_utf8: bool = False
    link_to: str = ""


class Related(NamedTuple):
    """Another place that bears on a problem. Without a `path`, it is in the problem's own file."""

    message: str
    span: Span
    path: str = ""


class Cause(NamedTuple):
    """What lies behind several problems, and its one remedy. Reports show problems with the same cause together.

    `message` is a sentence that holds for all of them, and names no count.
    """

    message: str
    help: str = ""


class Problem(NamedTuple):
    """`message` names the wrong value and the consequence; `help` gives the remedy.

    Only a repository rule sets `path`. `severity` departs from the rule's default for this one case,
    and gives way to a severity in the settings.
    """

    message: str
    span: Span = FILE_START
    help: str = ""
    path: str = ""
    related: tuple[Related, ...] = ()
    fix: Fix | None = None
    severity: Severity | None = None
    cause: Cause | None = None


def safe_fix(title: str, *edits: Edit) -> Fix:
    """A fix that keeps what the author meant, beyond doubt."""
    return Fix("safe", title, edits)


def unsafe_fix(title: str, *edits: Edit) -> Fix:
    """A fix that is probably right, and that a person should review."""
    return Fix("unsafe", title, edits)


def utf8_fix(name: str) -> Fix:
    """Converts a file from the encoding so named, and drops its byte order mark."""
    return Fix("unsafe", f"Convert from {name} to UTF-8", (Edit(Span(0, 1), ""),), to_utf8=True)
