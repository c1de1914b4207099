"""JSON with positions, which the standard library does not give.

Comments and trailing commas are noted and passed over, so that the rest of the file can be checked.
"""

import json
import re
import sys
from typing import Literal, NamedTuple

from skill_lint.syntax.nodes import TOO_MANY_VALUES, Node, ParseError, new_node
from skill_lint.text.limits import MAX_ELEMENTS, MAX_NESTING, MAX_VALUES
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span, new_span

_TOKEN = pattern(
    r"""[ \t\r\n]*+(?:
        (?P<string>"(?:[^"\\\r\n]++|\\.)*+")
      | (?P<mark>[\[\]{}:,])
      | (?P<literal>-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?(?:[eE][-+]?[0-9]++)?|true|false|null)(?![\w.])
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
    reader = _JsonReader(text, start)
    root = reader.value(0)
    if reader.kind != "end":
        raise reader.unexpected("the end of the file")
    return root, tuple(sorted(reader.quirks, key=lambda quirk: quirk.span))


class _JsonReader:
    def __init__(self, text: str, start: int) -> None:
        self.quirks: list[Quirk] = []
        self._tokens = _TOKEN.finditer(text, start)
        self.kind = self.token = ""
        self._values = 0
        self._advance()

    def _advance(self) -> None:
        for found in self._tokens:
            self.kind = kind = found.lastgroup or ""
            self.token, self.span = found[kind], new_span(found.span(kind))
            if kind != "comment":
                return
            self.quirks.append(Quirk("comment", self.span))
            if len(self.quirks) > MAX_ELEMENTS:
                raise ParseError(f"it holds more than {MAX_ELEMENTS:,} comments", self.span.start, is_limit=True)

    def unexpected(self, wanted: str) -> ParseError:
        found = {"": "the end of the file", '"': "a string that is not closed on its line"}.get(self.token)
        return ParseError(f"expected {wanted} but found {found or f'`{self.token[:40]}`'}", self.span.start)

    def value(self, depth: int) -> Node:
        token = self.token
        self._values += 1
        if self._values > MAX_VALUES:
            raise ParseError(TOO_MANY_VALUES, self.span.start, is_limit=True)
        if self.kind == "string":
            text = self._string()
            node = new_node(("string", text, self.span, '"', text))
        elif self.kind == "literal":
            # As in JavaScript, a number too large for a float is infinite. Python could not even print it.
            value = float(token) if len(token) > sys.float_info.max_10_exp else json.loads(token)
            node = Node(
                "null" if value is None else "boolean" if token[0] in "tf" else "number", value, self.span, raw=token
            )
        elif token in ("{", "["):
            node = self._collection(depth + 1)
        else:
            raise self.unexpected("a value")
        self._advance()
        return node

    def _string(self) -> str:
        if "\\" not in self.token and self.token.isprintable():
            return self.token[1:-1]
        try:
            return str(json.loads(self.token)).encode("utf-8", "replace").decode("utf-8")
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
                comma = self.span
                self._advance()
                if self.token == closer:
                    self.quirks.append(Quirk("trailing-comma", comma))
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
