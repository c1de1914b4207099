"""Damage to a whole file, after which its frontmatter is not worth judging."""

from typing import NamedTuple

from skill_lint.api import Document, Fact, Role, Span, pattern
from skill_lint.toolkit import Unreadable, conflict_markers

_LONGEST_STUB = 400
_STUB = pattern(r"\.{1,2}/[^\s<>*\[\]()]+|[\w./-]+\.md|\.?[\w-]+(?:/[\w.-]+)+/?")
_MISREAD_BYTE_ORDER_MARK = "ï»¿"


def stub_target(text: str) -> str | None:
    """The path that is all of the text, as in a symlink that git checked out as a file."""
    return text.strip() if len(text) < _LONGEST_STUB and _STUB.fullmatch(text.strip()) else None


def conflicts(document: Document) -> list[Span]:
    """Those outside code blocks."""
    return conflict_markers(document.text, [fence.span for fence in document.fences if fence.is_closed])


def is_blank(document: Document) -> bool:
    return not document.frontmatter and not document.text[document.source.start :].strip()


def hides_frontmatter(document: Document) -> bool:
    """Whether a `file` rule already explains whatever is wrong with the frontmatter."""
    text, frontmatter = document.text, document.frontmatter
    if frontmatter and frontmatter.is_closed and not frontmatter.fault and not frontmatter.leading:
        return False
    if is_blank(document) or stub_target(text) or text.startswith(_MISREAD_BYTE_ORDER_MARK):
        return True
    end = frontmatter.span.end if frontmatter and frontmatter.is_closed else len(text)
    return any(marker.start < end for marker in conflicts(document))


class Damage(NamedTuple):
    """Why a file has no text, and the path that is all of its text."""

    fault: Unreadable | None
    stub: str | None


def _damage(document: Document) -> Damage:
    return Damage(document.source.fault, stub_target(document.text))


DAMAGE = Fact("damage", frozenset(Role), _damage)
