"""Comments that switch rules off for the next line, a range or the file."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from skill_lint.syntax.document import Document, span_at
from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import pattern
from skill_lint.text.source import Source
from skill_lint.text.span import Span

MARK = "skill-lint"
ACTIONS = ("disable-next-line", "disable-file", "disable", "enable")
_DIRECTIVE = r"[ \t]*skill-lint(?::[ \t]*|-(?=[de][in]))(?P<action>[\w-]+)(?P<rest>[^\r\n]*)"
_IN_HTML = pattern(r"<!--\s*+" + _DIRECTIVE)
_IN_YAML = pattern(r"(?<![^\s\ufeff])#" + _DIRECTIVE)
_SELECTOR = pattern(r"[^\s,]+")
_REASON = pattern(r"-->|(?<!\S)--(?!\S)|\Z")
_NEXT_TEXT = pattern(r"[^\s>]|\Z")


class Suppression(NamedTuple):
    """`selectors` are rules or groups, each with its place. `covers` is empty for an unknown action."""

    action: str
    comment: Span
    selectors: tuple[tuple[str, Span], ...]
    covers: tuple[Span, ...]  # one span for each selector


def document_suppressions(document: Document) -> tuple[Suppression, ...]:
    if MARK not in document.text:
        return ()
    found: list[tuple[re.Match[str], Span]] = []
    if document.frontmatter:
        found += _yaml_comments(document.text, document.frontmatter.content, document.frontmatter.root)
    found += [(match, span) for span in document.comments if (match := _IN_HTML.match(document.text, *span))]
    return _resolve(document.source, found)


def hash_suppressions(source: Source, root: Node | None) -> tuple[Suppression, ...]:
    """In comments that start with `#`. `root` has the values that may hold such text without being a comment."""
    text = source.text
    return _resolve(source, _yaml_comments(text, Span(0, len(text)), root)) if MARK in text else ()


def _yaml_comments(text: str, within: Span, root: Node | None) -> Iterator[tuple[re.Match[str], Span]]:
    values = sorted(node.span for node in (root.walk() if root else ()) if node.kind == "string")
    for match in _IN_YAML.finditer(text, *within):
        if not span_at(values, match.start()):
            yield match, Span(*match.span())


def _resolve(source: Source, directives: Iterable[tuple[re.Match[str], Span]]) -> tuple[Suppression, ...]:
    """Read backwards, so that each `disable` knows the `enable` that ends it."""
    size = len(source.text) + 1
    ends: dict[str, int] = {}
    end_of_all = size
    suppressions: list[Suppression] = []
    for match, comment in reversed(list(directives)):
        action, selectors = match["action"].rstrip("-"), _selectors(source.text, match)
        covers: list[Span] = []
        if action == "enable":
            ends |= {name: comment.start for name, _ in selectors}
            end_of_all = end_of_all if selectors else comment.start
        elif action == "disable":
            covers = [Span(comment.start, min(ends.get(name, size), end_of_all)) for name, _ in selectors]
        elif action == "disable-file":
            covers = [Span(0, size)] * len(selectors)
        elif action == "disable-next-line":
            covers = [_next_line(source, comment, suppressions[-1] if suppressions else None)] * len(selectors)
        suppressions.append(Suppression(action, comment, selectors, tuple(covers)))
    return tuple(reversed(suppressions))


def _selectors(text: str, match: re.Match[str]) -> tuple[tuple[str, Span], ...]:
    reason = _REASON.search(text, *match.span("rest"))
    assert reason
    return tuple(
        (name[0], Span(*name.span())) for name in _SELECTOR.finditer(text, match.start("rest"), reason.start())
    )


def _next_line(source: Source, comment: Span, following: Suppression | None) -> Span:
    """The next line with text on it. Stacked comments all cover the line below the last one."""
    start = _text_below(source, source.line_of(comment.end - 1))
    if following and following.comment.start == start and following.action == "disable-next-line":
        return following.covers[0] if following.covers else following.comment
    return source.line_at(start, ending=True)


@lru_cache(maxsize=1)
def _text_below(source: Source, line: int) -> int:
    """Remembered, since each comment on a line asks."""
    found = _NEXT_TEXT.search(source.text, source.line(line, ending=True).end)
    assert found
    return found.start()
