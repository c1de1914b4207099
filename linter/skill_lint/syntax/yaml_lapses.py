"""What YAML 1.2 forbids and our parser reads all the same, as libyaml and js-yaml 3 and 4 do.

js-yaml 5 refuses each of these. npm's `yaml` refuses all but an `unindented-bracket`.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import pattern
from skill_lint.text.source import Source
from skill_lint.text.span import Span

_DELIMITED = ("flow", '"', "'")
_DASH = pattern(r"(?<!\S)-(?!\S)")
_COMMENT = pattern(r"#[^\r\n]*+")
_LINE = pattern(r"(?<=[\r\n])( *+)[ \t]*+[^\r\n]")


class Lapse(NamedTuple):
    """`missing` spaces at the start of `span` would mend it. `key` is the nearest one above it."""

    kind: Literal["unindented-line", "unindented-bracket", "touching-comment"]
    span: Span
    missing: int
    key: str


def yaml_lapses(source: Source, root: Node) -> list[Lapse]:
    """In document order."""
    return sorted(set(_in_block(source, root, "")), key=lambda lapse: lapse.span)


def _in_block(source: Source, block: Node, name: str) -> Iterator[Lapse]:
    dash = _DASH.search(source.text, *block.span) if block.kind == "list" else None
    members = [(key.raw, key.span.start, value) for key, value in block.pairs]
    members += [(name, dash.start(), item) for item in block.items] if dash else []
    for key, start, value in members if block.style == "block" else ():
        if value.span.start < start:
            continue  # An alias, whose value is written elsewhere.
        if value.style == "block":
            yield from _in_block(source, value, key)
        elif value.style in ("|", ">"):
            if (missing := source.position(start).column + 1 - source.position(value.span.start).column) > 0:
                yield Lapse("unindented-line", Span(value.span.start, value.span.start + 1), missing, key)
        elif value.style in _DELIMITED:
            yield from _in_value(source.text, value, key, source.position(start).column)


def _in_value(text: str, value: Node, key: str, indent: int) -> Iterator[Lapse]:
    comments = set(_comments(text, value))
    for start in comments:
        if not text[start - 1].isspace():
            yield Lapse("touching-comment", Span(start, start + 1), 1, key)
    for line in _LINE.finditer(text, *value.span):
        missing = indent - len(line[1])
        if missing > 0 and line.end() - 1 not in comments:
            is_bracket = missing == 1 and value.style == "flow" and line.end() == value.span.end
            yield Lapse("unindented-bracket" if is_bracket else "unindented-line", Span(*line.span()), missing, key)


def _comments(text: str, value: Node) -> Iterator[int]:
    """Where each starts: between the scalars of the value, or right after it."""
    nodes = (each for node in value.walk() for each in (node, *(key for key, _ in node.pairs)))
    start, after = value.span.start, value.span.end + 1
    for span in [*sorted(node.span for node in nodes if node.raw), Span(after, after)]:
        yield from (found.start() for found in _COMMENT.finditer(text, start, span.start))
        start = max(start, span.end)
