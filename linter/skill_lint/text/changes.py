"""Replace spans of a text."""

from collections.abc import Iterable

from skill_lint.text.span import Span

Change = tuple[Span, str]


def changed(text: str, changes: Iterable[Change]) -> str:
    """Insertions at one place keep their order. A change that starts inside an earlier one is dropped."""
    pieces: list[str] = []
    done = 0
    for span, new in sorted(changes, key=lambda change: change[0]):
        if span.start >= done:
            pieces += (text[done : span.start], new)
            done = span.end
    return "".join((*pieces, text[done:]))
