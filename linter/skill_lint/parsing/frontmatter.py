"""Find a file's frontmatter, and recover its keys when it is misplaced, unclosed or invalid."""

import re
from typing import NamedTuple

from skill_lint.parsing.nodes import Node, ParseError, SyntaxFault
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
_KEY = r"""(?P<key>[\w$][\w .$/-]{0,80}?|"[^"\r\n]{1,80}"|'[^'\r\n]{1,80}')[ \t]*:"""
_ENTRY = pattern(rf"(?:\A|(?<=[\r\n])){_KEY}")
# A heading, or unindented text that is no key, after a blank line: the body has begun.
_BODY = pattern(r"(?<=\n)(?:[ \t]*\r?\n(?![\w-]+:|[-\s])|#{1,6} )")
_FIRST_WORD = pattern(r"\S")


class Frontmatter(NamedTuple):
    """The block between the `---` lines.

    `root` is always a map. With a `fault` it holds what could be recovered, and `broken` lists the
    pairs that do not parse by themselves; their values have the style `recovered`.
    """

    span: Span
    content: Span
    root: Node
    is_closed: bool = True
    leading: Span | None = None
    fault: SyntaxFault | None = None
    broken: tuple[tuple[Node, Node], ...] = ()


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
    return _parse(text, Span(start, end), Span(opening.end(), end))._replace(is_closed=False, leading=leading)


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
    from skill_lint.parsing.yaml_nodes import parse_yaml

    empty = Node("map", (), content, "block")
    if content.end - content.start > MAX_FRONTMATTER_CHARACTERS:
        reason = f"its frontmatter is longer than {MAX_FRONTMATTER_CHARACTERS:,} characters"
        return Frontmatter(span, content, empty, fault=SyntaxFault(reason, Span(span.start, span.start + 3), True))
    try:
        root = parse_yaml(text[content.start : content.end], content.start)
    except ParseError as error:
        fault = error.fault
    else:
        if root.kind in ("map", "null"):
            return Frontmatter(span, content, root if root.kind == "map" else empty)
        fault = SyntaxFault("expected `key: value` lines", root.span)
    pairs = () if fault.is_limit else _recover(text, content)
    broken = tuple(pair for pair in pairs if pair[1].style == "recovered")
    return Frontmatter(span, content, empty._replace(value=pairs), fault=fault, broken=broken)


def _recover(text: str, content: Span) -> tuple[tuple[Node, Node], ...]:
    """Parse each top-level entry alone; one that still fails is taken as the text that was written."""
    from skill_lint.parsing.yaml_nodes import parse_yaml

    entries = list(_ENTRY.finditer(text, *content))
    pairs: list[tuple[Node, Node]] = []
    for entry, end in zip(entries, [*(entry.start() for entry in entries[1:]), content.end], strict=False):
        try:
            alone = parse_yaml(text[entry.start() : end], entry.start()).pairs
        except ParseError:
            alone = ()
        pairs.extend(alone or [_as_written(text, entry, end)])
    return tuple(pairs)


def _as_written(text: str, entry: re.Match[str], end: int) -> tuple[Node, Node]:
    name = entry["key"].strip("'\"")
    first = _FIRST_WORD.search(text, entry.end(), end)
    start = first.start() if first else entry.end()
    lines = text[start:end].rstrip().split("\n")
    while len(lines) > 1 and lines[-1].strip()[:1] in ("#", ""):
        lines.pop()
    written = "\n".join(lines).rstrip()
    value = " ".join(filter(None, (line.strip() for line in lines)))
    return (
        Node("string", name, Span(*entry.span("key")), "plain", name),
        Node("string", value, Span(start, start + len(written)), "recovered", value),
    )
