"""YAML 1.2 with positions and repeated keys, built from the events of ruamel.yaml's parser.

Its C composer recurses without a limit and crashes the process. Events come one at a time, so our limits hold first.
"""

import math
import re
import sys
import warnings
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError
from ruamel.yaml.main import CParser  # type: ignore[attr-defined]
from ruamel.yaml.nodes import ScalarNode

from skill_lint.syntax.nodes import TOO_MANY_VALUES, Kind, Node, ParseError, new_node
from skill_lint.syntax.yaml_scanner import WhiteSpaceScanner
from skill_lint.text.limits import MAX_ALIAS_EXPANSION, MAX_NESTING, MAX_VALUES, MAX_YAML_CHARACTERS
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span, new_span

_CORE_TAG = "tag:yaml.org,2002:"
_TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"
# The scanner takes quadratic time over these before their events can be counted.
_MANY_OPENERS = pattern(rf"[\[{{](?:[^\[\]{{}}\n]{{0,16}}+[\[{{]){{{MAX_NESTING}}}")
_DECIMAL = pattern(r"[-+]?[0-9]++")
_SURROGATE = pattern("[\ud800-\udfff]")
# The file rules report these. Hiding them from the parser keeps one defect to one finding.
_UNPRINTABLE = pattern("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
# The C parser follows YAML 1.1, and accepts these where the Python one refuses them or reads them otherwise.
_NOT_FOR_C = pattern(
    r"""[\t\u2028\u2029\ufeff&!?:%|>](?:
        (?<=[\t\u2028\u2029\ufeff])
      | (?<=[&!])(?<!\w.)\S                 # an anchor or a tag
      | (?<=\?)(?<!\w.)                     # an explicit key
      | (?<=:)(?<=['"\]}\s].)\S              # a value that touches its colon
      | (?<=%)(?<![^\r\n].)                 # a directive
      | (?<=[|>])[-+\d]{0,2}+\#            # a comment that touches a block's header
    )""",
    re.VERBOSE,
)

Version = tuple[int, int] | None


class _Loader(YAML):
    def __init__(self, version: Version = None) -> None:
        super().__init__(typ="safe", pure=True)
        self.Scanner = WhiteSpaceScanner
        self.version = version

    def official_plug_ins(self) -> list[str]:
        """None is needed, and looking for them lists a folder for every document."""
        return []


def parse_yaml(text: str, base: int = 0) -> Node:
    """Parse one document whose first character is at offset `base`. Raises `ParseError`."""
    if len(text) > MAX_YAML_CHARACTERS:
        raise ParseError(f"it holds more than {MAX_YAML_CHARACTERS:,} characters of YAML", base, is_limit=True)
    if opened := _MANY_OPENERS.search(text):
        raise ParseError(_TOO_DEEP, base + opened.start(), is_limit=True)
    text = _UNPRINTABLE.sub("\ufffd", text)
    if CParser and not _NOT_FOR_C.search(text):
        # The Python parser, which every machine has, has the last word on a fault and on a bare scalar.
        try:
            if (root := _Composer(CParser(text).get_event, text, base).document()).kind in ("map", "list"):
                return root
        except (YAMLError, ParseError, ValueError) as error:
            if isinstance(error, ParseError) and error.fault.is_limit:
                raise
    try:
        with warnings.catch_warnings(action="ignore"):
            # A new loader each time, because a %YAML directive outlives its document.
            return _Composer(_Loader().parse(text).__next__, text, base).document()
    except YAMLError as error:
        raise _located(error, base) from error
    except (ValueError, OverflowError, AssertionError, KeyError) as error:
        raise ParseError("an escape sequence or a directive is malformed", base) from error


def _located(error: Any, base: int) -> ParseError:
    mark = getattr(error, "problem_mark", None) or getattr(error, "context_mark", None)
    offset = base + (mark.index if mark else getattr(error, "position", 0))
    parts = (getattr(error, "context", None), getattr(error, "problem", None))
    return ParseError(", ".join(filter(None, parts)) or "it holds a character that YAML forbids", offset)


class _Composer:
    def __init__(self, next_event: Callable[[], Any], text: str, base: int) -> None:
        self._next = next_event
        self._text = text
        self._base = base
        self._version: Version = None
        # None while the anchored value is still open.
        self._anchors: dict[str, Node | None] = {}
        self._values = self._expanded = 0
        self._unknown_tag: ParseError | None = None

    def document(self) -> Node:
        self._next()
        if isinstance(start := self._next(), events.StreamEndEvent):
            return Node("null", None, Span(self._base, self._base))
        self._version = start.version
        root = self._node(self._next(), 1)
        self._next()
        if not isinstance(after := self._next(), events.StreamEndEvent):
            reason = "expected a single document in the stream, but found another document"
            raise ParseError(reason, self._base + after.start_mark.index)
        if self._unknown_tag:
            raise self._unknown_tag
        return root

    def _node(self, event: Any, depth: int) -> Node:
        start = self._base + event.start_mark.index
        self._values += 1
        if self._values > MAX_VALUES:
            raise ParseError(TOO_MANY_VALUES, start, is_limit=True)
        if type(event) is events.AliasEvent:
            return self._alias(event.anchor, start, depth)
        if depth > MAX_NESTING:
            raise ParseError(_TOO_DEEP, start, is_limit=True)
        if (tag := event.tag) and tag != "!" and not tag.startswith(_CORE_TAG):
            self._unknown_tag = self._unknown_tag or ParseError(f"found the unknown tag {tag!r}", start)
        if event.anchor:
            self._anchors[event.anchor] = None
        node = (
            self._scalar(event, start) if type(event) is events.ScalarEvent else self._collection(event, start, depth)
        )
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _alias(self, name: str, start: int, depth: int) -> Node:
        if name not in self._anchors:
            raise ParseError(f"found undefined alias {name!r}", start)
        node = self._anchors[name]
        level = [node] if node else []
        while level and depth <= MAX_NESTING + 1:
            self._expanded += len(level)
            if self._expanded > MAX_ALIAS_EXPANSION:
                reason = f"its aliases expand to more than {MAX_ALIAS_EXPANSION:,} values"
                raise ParseError(reason, start, is_limit=True)
            level = [inner for each in level for group in each.pairs or [each.items] for inner in group]
            depth += 1
        if level or not node:
            raise ParseError(_TOO_DEEP, start, is_limit=True)
        return node

    def _collection(self, opening: Any, start: int, depth: int) -> Node:
        members = []
        while not isinstance(event := self._next(), events.CollectionEndEvent):
            members.append(self._node(event, depth + 1))
        end = self._base + event.end_mark.index
        span, style = (Span(start, end), "flow") if opening.flow_style else (self._trimmed(start, end), "block")
        if type(opening) is events.MappingStartEvent:
            return Node("map", _pairs(members), span, style)
        return Node("list", tuple(members), span, style)

    def _scalar(self, event: Any, start: int) -> Node:
        raw, style, end = event.value, event.style or "plain", self._base + event.end_mark.index
        if style == '"' and not raw.isascii() and _SURROGATE.search(raw):
            raw = raw.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        span = self._trimmed(start, end) if style in "|>" else new_span((start, end))
        kind, value = _typed(raw, event.tag, self._version) if event.tag or style == "plain" else ("string", raw)
        return new_node((kind, value, span, style, raw))

    def _trimmed(self, start: int, end: int) -> Span:
        return Span(start, start + len(self._text[start - self._base : end - self._base].rstrip()))


def _pairs(members: list[Node]) -> tuple[tuple[Node, Node], ...]:
    own: list[tuple[Node, Node]] = []
    merged: dict[str, tuple[Node, Node]] = {}
    for key, value in zip(members[::2], members[1::2], strict=True):
        if key.raw == "<<" and key.style == "plain":
            for source in value.items or (value,):
                merged = {pair[0].raw: pair for pair in source.pairs} | merged
        elif value.kind == "null" and not value.raw:
            # The parser places an empty value at the next token.
            own.append((key, value._replace(span=Span(key.span.end, key.span.end + 1))))
        else:
            own.append((key, value))
    for key, _ in own if merged else ():
        merged.pop(key.raw, None)
    return (*merged.values(), *own)


_loader_of = cache(_Loader)


@lru_cache(maxsize=1024)
def _typed(raw: str, tag: str | None, version: Version) -> tuple[Kind, Any]:
    """Dates stay text, as they are in JSON."""
    loader = _loader_of(version)
    if tag in (None, "!"):
        tag = str(loader.resolver.resolve(ScalarNode, raw, (True, False)))
    name = (tag or "").removeprefix(_CORE_TAG)
    if name == "null":
        return "null", None
    if name not in ("int", "float", "bool"):
        return "string", raw
    try:
        with warnings.catch_warnings(action="ignore"):
            value = getattr(loader.constructor, f"construct_yaml_{name}")(ScalarNode(tag, raw))
    except (ValueError, KeyError, IndexError, OverflowError, YAMLError):
        return ("number", float(raw)) if _DECIMAL.fullmatch(raw) else ("string", raw)
    if abs(value) > sys.float_info.max:
        # As in JavaScript. Python could not even print so large a number.
        value = math.inf if value > 0 else -math.inf
    return "boolean" if name == "bool" else "number", value
