"""JSON with positions, which the standard library does not give.

Comments and trailing commas are noted and passed over, so that the rest of the file can be checked.
"""

import json
import re
from typing import Literal, NamedTuple

from skill_lint.syntax.nodes import Node, ParseError, new_node
from skill_lint.text.limits import MAX_NESTING
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span, new_span

# `int` refuses the NaN and Infinity that the standard library would let through.
_STRICT = json.JSONDecoder(parse_constant=int)
_VALID_TOKEN = pattern(r'([ \t\r\n,:]*+)("[^"\\]*+(?:\\.[^"\\]*+)*+"?|[\w.+-]++|.?)')
_TOKEN = pattern(
    r"""[ \t\r\n]*+(?:
        (?P<string>"(?:[^"\\\r\n]++|\\.)*+")
      | (?P<mark>[\[\]{}:,])
      | (?P<literal>-?(?:0|[1-9][0-9]{0,999})(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null)(?![\w.])
      | (?P<comment>//[^\r\n]*|/\*.*?\*/)
      | (?P<end>\Z)
      | (?P<other>\w{1,40}|.)
    )""",
    re.VERBOSE | re.DOTALL,
)


class Quirk(NamedTuple):
    """Something that strict JSON forbids and whose meaning is still clear."""

    kind: Literal["comment", "trailing-comma"]
    span: Span


def parse_json(text: str, start: int = 0) -> tuple[Node, tuple[Quirk, ...]]:
    """Parse the text from offset `start` to its end. Raises `ParseError`."""
    if valid := _parse_valid(text, start):
        return valid, ()
    reader = _JsonReader(text, start)
    root = reader.value(0)
    if reader.kind != "end":
        raise reader.unexpected("the end of the file")
    return root, tuple(sorted(reader.quirks, key=lambda quirk: quirk.span))


def _parse_valid(text: str, start: int) -> Node | None:
    """None for all but strict JSON. Once the standard library has passed the text, only the places are left to find."""
    try:
        _STRICT.decode(text[start:])
    except (ValueError, RecursionError):
        return None
    members: list[Node] = []
    outer: list[tuple[int, list[Node]]] = []
    end = start
    for gap, token in _VALID_TOKEN.findall(text, start, len(text.rstrip()))[:-1]:
        start = end + len(gap)
        end = start + len(token)
        if token[0] == '"':
            value = token[1:-1] if "\\" not in token and token.isprintable() else _unescaped(token)
            members.append(new_node(("string", value, new_span((start, end)), '"', value)))
        elif token in "{[":
            outer.append((start, members))
            members = []
            if len(outer) > MAX_NESTING:
                return None
        elif token in "}]":
            inner, (opened, members) = members, outer.pop()
            if token == "]":
                members.append(new_node(("list", tuple(inner), new_span((opened, end)), "flow", "")))
            else:
                pairs = tuple(zip(inner[::2], inner[1::2], strict=True))
                members.append(new_node(("map", pairs, new_span((opened, end)), "flow", "")))
        else:
            members.append(_literal(token, Span(start, end)))
    return members[0]


def _unescaped(token: str) -> str:
    text: str = json.loads(token)
    return text.encode("utf-8", "replace").decode("utf-8")


def _literal(token: str, span: Span) -> Node:
    value = json.loads(token)
    return Node("null" if value is None else "boolean" if token[0] in "tf" else "number", value, span, raw=token)


class _JsonReader:
    def __init__(self, text: str, start: int) -> None:
        self.quirks: list[Quirk] = []
        self._tokens = _TOKEN.finditer(text, start)
        self.kind = self.token = ""
        self._advance()

    def _advance(self) -> None:
        for found in self._tokens:
            self.kind = kind = found.lastgroup or ""
            self.token, self._found = found[kind], found
            if kind != "comment":
                return
            self.quirks.append(Quirk("comment", self.span))

    @property
    def span(self) -> Span:
        return Span(*self._found.span(self.kind))

    def unexpected(self, wanted: str) -> ParseError:
        found = {"": "the end of the file", '"': "a string that is not closed on its line"}.get(self.token)
        return ParseError(f"expected {wanted} but found {found or f'`{self.token[:40]}`'}", self.span.start)

    def value(self, depth: int) -> Node:
        token = self.token
        if self.kind == "string":
            text = self._string()
            node = Node("string", text, self.span, '"', text)
        elif self.kind == "literal":
            node = _literal(token, self.span)
        elif token in ("{", "["):
            node = self._collection(depth + 1)
        else:
            raise self.unexpected("a value")
        self._advance()
        return node

    def _string(self) -> str:
        try:
            return _unescaped(self.token)
        except json.JSONDecodeError as error:
            reason = "an invalid escape" if "escape" in error.msg else "a control character"
            raise ParseError(f"a string holds {reason}", self.span.start + error.pos) from error

    def _collection(self, depth: int) -> Node:
        start, is_map = self.span.start, self.token == "{"
        closer = "}" if is_map else "]"
        if depth > MAX_NESTING:
            raise ParseError(f"it is nested more than {MAX_NESTING} levels deep", start, is_limit=True)
        members: list[object] = []
        self._advance()
        while self.token != closer:
            members.append(self._pair(depth) if is_map else self.value(depth))
            if self.token == ",":
                comma = self._found
                self._advance()
                if self.token == closer:
                    self.quirks.append(Quirk("trailing-comma", Span(*comma.span("mark"))))
            elif self.token != closer:
                raise self.unexpected(f"`,` or `{closer}`")
        return Node("map" if is_map else "list", tuple(members), Span(start, self.span.end), "flow")

    def _pair(self, depth: int) -> tuple[Node, Node]:
        if self.kind != "string":
            raise self.unexpected("a key in double quotes")
        key = self.value(depth)
        if self.token != ":":
            raise self.unexpected("`:`")
        self._advance()
        return key, self.value(depth)
