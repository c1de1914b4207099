"""An accelerator for everyday YAML: indented maps and lists, block text, and quoted text or a list on one line.

It is many times faster than ruamel.yaml, and spares a short run its import. Whatever it accepts must come out
exactly as ruamel.yaml would give it. It leaves all else to ruamel.yaml, and so every error.
"""

from skill_lint.syntax.nodes import Node, new_node
from skill_lint.text.limits import MAX_NESTING, MAX_YAML_CHARACTERS
from skill_lint.text.span import Span, new_span

_NOT_TEXT = ("true", "false", "null")
_INDICATORS = "-?:,[]{}#&*!|>'\"%@`~="
_NOT_IN_FLOW = frozenset("[]{}:#?")
_LONGEST_KEY = 80
_MOST_DIGITS = 15
_DEEPEST_INDENT = 40

# The offset at which a line's content starts, its indent, and that content.
_Line = tuple[int, int, str]


class _NotSimpleError(Exception):
    pass


def parse_simple_yaml(text: str, within: Span) -> Node | None:
    """The map in these whole lines of `text`, or None if it takes a real parser to tell."""
    written = text[within.start : within.end]
    if (
        not written.endswith("\n")
        or len(written) > MAX_YAML_CHARACTERS
        or written.count("[") + written.count("{") > MAX_NESTING
        or not written.replace("\r\n", "").replace("\n", "").isprintable()
    ):
        return None
    try:
        return _Reader(text, within).root()
    except _NotSimpleError:
        return None


class _Reader:
    def __init__(self, text: str, within: Span) -> None:
        self._text = text
        self._lines: list[_Line] = []
        self._at = 0
        offset = within.start
        for line in text[offset : within.end - 1].split("\n"):
            content = line.lstrip(" ")
            indent = len(line) - len(content)
            self._lines.append((offset + indent, indent, content.removesuffix("\r")))
            offset += len(line) + 1
        self._lines.append((offset, -1, "the end"))

    def root(self) -> Node:
        if self._next_line()[1]:
            raise _NotSimpleError
        return self._map()

    def _next_line(self) -> _Line:
        """Pass over blank lines and comments."""
        while (line := self._lines[self._at])[2][:1] in "#":
            self._at += 1
        return line

    def _node(self, outer: int) -> Node:
        """What starts on the current line, in a map or a list with the indent `outer`."""
        start, indent, content = self._lines[self._at]
        if indent > _DEEPEST_INDENT:
            raise _NotSimpleError
        if content.startswith("- "):
            return self._list()
        return self._map() if _is_key(content.partition(":")[0], content) else self._value(start, content, outer)

    def _map(self) -> Node:
        pairs = []
        first, own, content = start, indent, _ = self._lines[self._at]
        while indent == own:
            name, _, rest = content.partition(":")
            if not _is_key(name, content):
                raise _NotSimpleError
            after = start + len(name)
            key = new_node(("string", name, new_span((start, after)), "plain", name))
            if rest := rest.lstrip(" "):
                pairs.append((key, self._value(start + len(content) - len(rest), rest, own)))
            else:
                pairs.append((key, self._below(own) or Node("null", None, Span(after, after + 1))))
            start, indent, content = self._next_line()
        if indent > own:
            raise _NotSimpleError
        return new_node(("map", tuple(pairs), self._trimmed(first, start), "block", ""))

    def _below(self, outer: int) -> Node | None:
        self._at += 1
        _, indent, content = self._next_line()
        return self._node(outer) if indent > outer or (indent == outer and content.startswith("- ")) else None

    def _list(self) -> Node:
        items = []
        first, own, content = start, indent, _ = self._lines[self._at]
        while indent == own and content.startswith("- "):
            if content[2:3] in " #":
                raise _NotSimpleError
            self._lines[self._at] = (start + 2, own + 2, content[2:])
            items.append(self._node(own))
            start, indent, content = self._next_line()
        if indent > own:
            raise _NotSimpleError
        return Node("list", tuple(items), self._trimmed(first, start), "block")

    def _value(self, start: int, content: str, outer: int) -> Node:
        self._at += 1
        content = content.rstrip(" ")
        if content in ("|", "|-", ">", ">-"):
            return self._block_text(start, content, outer)
        if content[0] == "[":
            return _flow_list(start, content)
        node = _scalar(start, content)
        if self._lines[self._at][1] <= outer or node.style != "plain" or node.kind != "string":
            return node
        parts, end = [content], node.span.end
        while (line := self._lines[self._at])[1] > outer and line[2][:1] not in "#":
            parts.append(_plain_text(line[2].rstrip(" ")))
            end = line[0] + len(parts[-1])
            self._at += 1
        return Node("string", " ".join(parts), Span(start, end), "plain", " ".join(parts))

    def _block_text(self, start: int, header: str, outer: int) -> Node:
        _, margin, first = self._lines[self._at]
        if margin <= outer or not first:
            raise _NotSimpleError
        pieces: list[str] = []
        breaks, was_folded = 0, False
        while (line := self._lines[self._at])[1] >= margin or not line[2]:
            _, indent, content = line
            if content:
                is_folded = header[0] == ">" and indent == margin
                gap = "\n" * (breaks - 1) or " " if is_folded and was_folded else "\n" * breaks
                pieces += (gap, " " * (indent - margin), content)
                breaks, was_folded = 0, is_folded
            elif indent > margin:
                raise _NotSimpleError
            breaks += 1
            self._at += 1
        value = "".join(pieces) + "\n" * (len(header) == 1)
        return Node("string", value, self._trimmed(start, line[0]), header[0], value)

    def _trimmed(self, start: int, end: int) -> Span:
        return new_span((start, start + len(self._text[start:end].rstrip())))


def _is_key(name: str, line: str) -> bool:
    return (
        line[len(name) : len(name) + 2] in (": ", ":")
        and name.replace("-", "_").isidentifier()
        and name[0].isalpha()
        and len(name) <= _LONGEST_KEY
        and name.lower() not in _NOT_TEXT
    )


def _flow_list(start: int, content: str) -> Node:
    if content[-1] != "]":
        raise _NotSimpleError
    items, offset = [], start + 1
    for part in content[1:-1].split(",") if content != "[]" else ():
        item = part.strip(" ")
        if not item or (item[0] not in "'\"" and not _NOT_IN_FLOW.isdisjoint(item)):
            raise _NotSimpleError
        items.append(_scalar(offset + part.index(item), item))
        offset += len(part) + 1
    return Node("list", tuple(items), Span(start, start + len(content)), "flow")


def _scalar(start: int, written: str) -> Node:
    first, span = written[0], new_span((start, start + len(written)))
    if first in "'\"":
        value = _unquoted(written)
        return new_node(("string", value, span, first, value))
    if written in ("true", "false"):
        return Node("boolean", written == "true", span, "plain", written)
    if first in "0123456789+." and " " not in written and written.count(".") < 2 and written.count("-") < 2:
        return Node("number", _number(written), span, "plain", written)
    if first in _INDICATORS or written == "<<" or written[:6].lower() in _NOT_TEXT:
        raise _NotSimpleError
    return new_node(("string", _plain_text(written), span, "plain", written))


def _unquoted(written: str) -> str:
    quote, inner = written[0], written[1:-1]
    escaped = "''" if quote == "'" else '\\"'
    others = inner.replace(escaped, "")
    if len(written) < 2 or written[-1] != quote or quote in others or escaped[0] in others:
        raise _NotSimpleError
    return inner.replace(escaped, quote)


def _number(written: str) -> float:
    whole, point, fraction = written.partition(".")
    is_decimal = written.isascii() and whole.isdigit() and (fraction.isdigit() or not point)
    if not is_decimal or len(written) > _MOST_DIGITS or (whole[0] == "0" and whole != "0"):
        raise _NotSimpleError
    return float(written) if point else int(written)


def _plain_text(written: str) -> str:
    if ": " in written or " #" in written or written[-1] == ":":
        raise _NotSimpleError
    return written
