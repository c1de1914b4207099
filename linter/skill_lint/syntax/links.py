"""Find the target inside a link that a parser has located, and the targets and anchors in raw HTML."""

import re
from collections.abc import Iterator
from html import unescape

from skill_lint.syntax.elements import Link
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span

_TARGET = pattern(r"[ \t]*(?:(?:\r\n?|\n)[ \t>]*)?(?:<((?:[^<>\\\r\n]|\\.)*+)>|([^ \t\r\n]*))")
_DEFINITION_LABEL = pattern(r"\[((?:[^\]\\]|\\.)*+)\]:", re.DOTALL)
_ESCAPE = pattern(r"\\([!-/:-@\[-`{-~])|&#?\w{1,32};")
_TAG = pattern(r"<([a-zA-Z][\w-]*+)((?:[^<>\"']++|\"[^\"<]*+\"|'[^'<]*+')*+)>")
_ATTRIBUTE = pattern(r"""\s([\w:-]++)\s*+=\s*+(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
COMMENT = pattern(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def _resolve_escape(found: re.Match[str]) -> str:
    return found[1] or unescape(found[0])


def _target(text: str, start: int, end: int) -> tuple[str, Span]:
    found = _TARGET.match(text, start, end)
    assert found
    group = found.lastindex or 0
    return _ESCAPE.sub(_resolve_escape, found[group]), Span(*found.span(group))


def inline_link(text: str, whole: Span, *, is_image: bool) -> Link:
    label_end = text.rindex("](", *whole)
    target, span = _target(text, label_end + 2, whole.end - 1)
    return Link("image" if is_image else "inline", target, text[whole.start + 1 + is_image : label_end], span, whole)


def autolink(text: str, whole: Span) -> Link:
    target = text[whole.start + 1 : whole.end - 1]
    uri = target if ":" in target else f"mailto:{target}"
    return Link("autolink", uri, target, Span(whole.start + 1, whole.end - 1), whole)


def definition(text: str, start: int) -> Link:
    label = _DEFINITION_LABEL.search(text, start)
    assert label
    target, span = _target(text, label.end(), len(text))
    return Link("definition", target, label[1], span, Span(label.start(), span.end))


def html_attributes(text: str, place: Span) -> Iterator[Link]:
    """Every attribute of the tags in `place`, outside comments, with its lower-case name as the label."""
    markup = COMMENT.sub(lambda comment: " " * len(comment[0]), text[place.start : place.end])
    for tag in _TAG.finditer(markup):
        for found in _ATTRIBUTE.finditer(markup, *tag.span(2)):
            group = found.lastindex or 0
            value = unescape(found[group])
            span, whole = Span(*found.span(group)), Span(*tag.span())
            yield Link("html", value, found[1].lower(), span.shift(place.start), whole.shift(place.start))
