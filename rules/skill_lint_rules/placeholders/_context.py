"""Decide whether words in a file are the author's own, or are quoted or shown as code."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from skill_lint.api import Document, Span, pattern
from skill_lint.toolkit import span_at
from skill_lint_rules._fences import is_garbled

_REACH = 300
_QUOTE_REACH = 4000
_OPEN_QUOTE = pattern(r"(?:^|[\s(\[*_=])'[^']*+$|“[^“”]*+$|‘[^‘’]*+$|«[^«»]*+$|「[^「」]*+$|\{[^{}]*+$")
_MARKUP = pattern(r"(?:[\W_]|\d{1,3}[.)]|\[[xX]\])*+")


class Place(NamedTuple):
    """A match and its surroundings: the rest of its line or value on each side, and the text above."""

    span: Span
    before: str
    after: str
    above: str
    is_frontmatter: bool

    @property
    def starts_line(self) -> bool:
        return _MARKUP.fullmatch(self.before) is not None


@lru_cache(maxsize=1)
def _lowered(document: Document) -> bytes:
    """One byte for each character, so offsets hold. It is searched far faster than by a caseless pattern."""
    return document.text.encode("ascii", "replace").lower()


def occurrences(document: Document, *beginnings: str) -> list[int]:
    """Where any of the lower-case `beginnings` stands, in any case."""
    lowered, starts = _lowered(document), []
    for beginning in (beginning.encode("ascii", "replace") for beginning in beginnings):
        start = -1
        while (start := lowered.find(beginning, start + 1)) >= 0:
            starts.append(start)
    return sorted(starts)


def own_words(document: Document, starts: Iterable[int], expression: re.Pattern[str]) -> Iterator[Place]:
    """The matches at `starts` in prose, comments and frontmatter values that are neither code nor quoted."""
    text = document.text
    values = None
    for found in filter(None, (expression.match(text, start) for start in starts)):
        start, end = found.span()
        bounds: Span | None = document.body
        if start < document.body.start:
            values = _values(document) if values is None else values
            bounds = span_at(values, start)
        elif is_garbled(document, start) or (
            span_at(document.verbatim, start) and not span_at(document.comments, start)
        ):
            continue
        if bounds is None:
            continue
        above, _, before = text[max(bounds.start, start - _REACH) : start].rpartition("\n")
        after = text[end : min(bounds.end, end + _REACH)].partition("\n")[0].rstrip()
        line = text[max(bounds.start, start - _QUOTE_REACH) : start].rpartition("\n")[2]
        if not (line.count('"') % 2 or line.count("`") % 2 or _OPEN_QUOTE.search(before)):
            yield Place(Span(start, end), before, after, above, bounds is not document.body)


def _values(document: Document) -> list[Span]:
    """Where the frontmatter's strings are, less their YAML quotes and the keys that hold samples of input."""
    pairs = document.frontmatter.root.pairs if document.frontmatter else ()
    described = (
        value
        for key, value in pairs
        if value.style != "flow" and key.raw not in ("triggers", "tags", "keywords", "argument-hint")
    )
    listed = {item.span for _, value in pairs for node in value.walk() for item in node.items}
    strings = (node for value in described for node in value.walk() if node.string and node.span not in listed)
    # A description in square brackets is text to its author, though YAML reads a list.
    bracketed = (value for key, value in pairs if key.raw == "description" and value.style == "flow")
    return sorted(
        Span(node.span.start + 1, node.span.end - 1) if node.style in ("'", '"') else node.span
        for node in (*strings, *bracketed)
    )
