"""Find a file's frontmatter, and recover its keys when it is misplaced, unclosed or invalid."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from skill_lint.syntax.nodes import Node, ParseError, SyntaxFault
from skill_lint.text.changes import changed
from skill_lint.text.limits import MAX_FRONTMATTER_CHARACTERS
from skill_lint.text.patterns import pattern
from skill_lint.text.source import Source
from skill_lint.text.span import Span

_OPENING = pattern(r"---[ \t]*(?:\r\n?|\n|\Z)")
_CLOSING = pattern(r"(?<=[\r\n])---[ \t]*(?:\r\n?|\n|\Z)")
# Comments, blank lines and at most three other lines, followed by what is plainly a skill's frontmatter.
_LEADING = pattern(
    r"(?:\s*+<!--(?s:.*?)-->)*+(?:\s*+(?!---|```|~~~)[^\r\n]++){0,3}+\s*+"
    r"(?=---[ \t]*[\r\n]+(?:[\w#-][^\r\n]*[\r\n]+){0,8}?(?:name|description):)"
)
_ENTRY = pattern(r"""["']?[\w$][\w .$/-]{0,80}["']?:""")
# What authors write in place of the closing line.
_NEAR_CLOSING = pattern(r"(?<=[\r\n])(?:[ \t]*+[-–—]{2,}+|[–—]|\.\.\.)[ \t]*(?:\r\n?|\n|\Z)")
# A heading, or unindented text that is no key, after a blank line: the body has begun.
_BODY = pattern(r"(?<=\n)(?:[ \t]*\r?\n(?![\w-]+:|[-\s])|#{1,6} )")


class Frontmatter(NamedTuple):
    """The block between the `---` lines.

    `root` is always a map. With a `fault` it holds what could be recovered, and `broken` lists the
    values, at any depth, that do not parse by themselves, each with its key. They have the style `recovered`.
    """

    span: Span
    content: Span
    root: Node
    is_closed: bool = True
    leading: Span | None = None
    fault: SyntaxFault | None = None
    broken: tuple[tuple[Node, Node], ...] = ()

    @property
    def has_only_a_colon_fault(self) -> bool:
        """Whether an unquoted colon in the description is all that is wrong, which some hosts put up with."""
        if len(self.broken) != 1 or not self.fault:
            return False
        key, value = self.broken[0]
        is_colon = "mapping values are not allowed" in self.fault.reason
        is_one_line = len(value.raw) == value.span.end - value.span.start
        return is_colon and is_one_line and key.raw == "description" and value.span.covers(self.fault.span.start)

    def reread(self, text: str, edits: Iterable[tuple[Span, str]]) -> Node | None:
        """The keys after the edits to `text`, or None if the YAML is then invalid."""
        edited = "\n" + changed(text[: self.content.end], edits)[self.content.start :]
        block = _parse(edited, self.span, Span(1, len(edited)))
        return None if block.fault else block.root


def parse_frontmatter(source: Source, *, is_expected: bool) -> Frontmatter | None:
    """Where frontmatter `is_expected`, a block that is not first or not closed counts too."""
    text, start, leading = source.text, source.start, None
    if is_expected and not _OPENING.match(text, start):
        misplaced = _LEADING.match(text, start, MAX_FRONTMATTER_CHARACTERS)
        if misplaced:
            leading, start = Span(start, misplaced.end()), misplaced.end()
    opening = _OPENING.match(text, start)
    if not opening:
        return None
    closing = _CLOSING.search(text, opening.end())
    if closing:
        closed = _parse(text, Span(start, closing.end()), Span(opening.end(), closing.start()))
        if not is_expected:
            return closed if closed.root.pairs and _looks_like_keys(text, closed) else None
        if not _swallows_body(text, closed):
            return closed._replace(leading=leading)
    elif not is_expected:
        return None
    body = _BODY.search(text, opening.end())
    end = body.start() if body else len(text)
    near = _NEAR_CLOSING.search(text, opening.end(), end)
    span, content = Span(start, near.end() if near else end), Span(opening.end(), near.start() if near else end)
    return _parse(text, span, content)._replace(is_closed=False, leading=leading)


def _looks_like_keys(text: str, block: Frontmatter) -> bool:
    """A document may also open with a rule and some prose."""
    return not block.fault or _ENTRY.match(text, block.content.start) is not None


def _swallows_body(text: str, block: Frontmatter) -> bool:
    """Whether the supposed closing line is really a horizontal rule further down."""
    if not block.fault:
        return False
    body = _BODY.search(text, *block.content)
    if not body:
        return False
    rest = text[body.start() : block.content.end]
    return bool(re.search(r"^#{1,6} ", rest, re.MULTILINE) and re.search(r"^(?![\w-]+:)[^\s#]", rest, re.MULTILINE))


def _parse(text: str, span: Span, content: Span) -> Frontmatter:
    empty = Node("map", (), content, "block")
    if content.end - content.start > MAX_FRONTMATTER_CHARACTERS:
        reason = f"its frontmatter is longer than {MAX_FRONTMATTER_CHARACTERS:,} characters"
        return Frontmatter(span, content, empty, fault=SyntaxFault(reason, Span(span.start, span.start + 3), True))
    from skill_lint.syntax.recovery import recover
    from skill_lint.syntax.yaml_nodes import parse_yaml

    try:
        root = parse_yaml(text[content.start : content.end], content.start)
    except ParseError as error:
        fault = error.fault
    else:
        if root.kind in ("map", "null"):
            return Frontmatter(span, content, root if root.kind == "map" else empty)
        fault = SyntaxFault("expected `key: value` lines", root.span)
    pairs, broken = ((), ()) if fault.is_limit else recover(text, content)
    return Frontmatter(span, content, empty._replace(value=pairs), fault=fault, broken=broken)
