"""The headings that the author meant as the file's structure."""

from functools import lru_cache
from typing import NamedTuple

from skill_lint.api import Document, Heading, Span
from skill_lint_rules._fences import is_garbled, troubles
from skill_lint_rules.markdown._setext import is_accidental, is_banner


class OutlineEntry(NamedTuple):
    """`parent` is an index into the outline, or -1. `follows_damage`: a broken fence may hide headings before it."""

    heading: Heading
    parent: int
    follows_damage: bool


@lru_cache(maxsize=1)
def outline(document: Document) -> list[OutlineEntry]:
    entries: list[OutlineEntry] = []
    ancestors: list[int] = []
    damage = [trouble.garbled.start for trouble in reversed(troubles(document))]
    is_damaged = bool(damage)
    for heading in document.headings:
        if heading.depth or (is_damaged and is_garbled(document, heading.span.start)):
            continue
        if heading.is_setext and (is_banner(document, heading) or is_accidental(document, heading)):
            continue
        follows_damage = False
        while damage and damage[-1] < heading.span.start:
            damage.pop()
            follows_damage = True
        while ancestors and entries[ancestors[-1]].heading.level >= heading.level:
            ancestors.pop()
        entries.append(OutlineEntry(heading, ancestors[-1] if ancestors else -1, follows_damage))
        ancestors.append(len(entries) - 1)
    return entries


def body_of(document: Document, index: int) -> Span:
    """All that follows a heading of the outline, up to the next one of its rank."""
    entries = outline(document)
    own = entries[index].heading
    ends = (entry.heading.span.start for entry in entries[index + 1 :] if entry.heading.level <= own.level)
    return Span(own.span.end, next(ends, document.body.end))
