"""A short cut for the commonest frontmatter: one `key: text` on each line, and nothing that needs a parser.

It spares a short run the import of ruamel.yaml, and a long one a quarter of its time. Whatever it accepts
must come out exactly as ruamel.yaml would give it.
"""

from skill_lint.parsing.nodes import Node
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span

_LINE = pattern(
    r"""(?P<key>[a-z][\w-]{0,80}+): ++(?:'(?P<single>(?:[^'\r\n]++|'')*+)'|"(?P<double>[^"\\\r\n]*+)"|"""
    r"(?P<plain>[^\W\d_][^\r\n]*+))\r?\n"
)
_NOT_TEXT = ("true", "false", "null")


def parse_flat_yaml(text: str, within: Span) -> Node | None:
    """None if the text is anything but flat lines of text."""
    pairs, offset = [], within.start
    while offset < within.end:
        line = _LINE.match(text, offset, within.end)
        if not line or line["key"] in _NOT_TEXT:
            return None
        style = line.lastgroup or ""
        value, (start, end) = line[style], line.span(style)
        if not value.isprintable() or (style == "plain" and not _is_plain_text(value)):
            return None
        if style == "plain":
            node = Node("string", value, Span(start, end), style, value)
        else:
            value = value.replace("''", "'") if style == "single" else value
            node = Node("string", value, Span(start - 1, end + 1), text[end], value)
        pairs.append((Node("string", line["key"], Span(*line.span("key")), "plain", line["key"]), node))
        offset = line.end()
    return Node("map", tuple(pairs), Span(within.start, pairs[-1][1].span.end), "block") if pairs else None


def _is_plain_text(value: str) -> bool:
    return ": " not in value and " #" not in value and value[-1] not in ": " and value.lower() not in _NOT_TEXT
