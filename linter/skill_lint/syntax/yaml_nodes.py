"""YAML 1.2 through ruamel.yaml's composer, which keeps positions and repeated keys."""

import warnings
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode

from skill_lint.syntax.nodes import Node, ParseError
from skill_lint.text.limits import MAX_ALIAS_EXPANSION, MAX_NESTING, MAX_YAML_CHARACTERS
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span

_CORE_TAG = "tag:yaml.org,2002:"
_TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"
# The scanner takes quadratic time over these before the composer can count them.
_MANY_OPENERS = pattern(rf"[\[{{](?:[^\[\]{{}}\n]{{0,16}}+[\[{{]){{{MAX_NESTING}}}")
_SURROGATE = pattern("[\ud800-\udfff]")
# The file rules report these. Hiding them from the parser keeps one defect to one finding.
_UNPRINTABLE = pattern("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


class _Loader(YAML):
    def official_plug_ins(self) -> list[str]:
        """None is needed, and looking for them lists a folder for every document."""
        return []


def parse_yaml(text: str, base: int = 0) -> Node:
    """Parse one document whose first character is at offset `base`. Raises `ParseError`."""
    if len(text) > MAX_YAML_CHARACTERS:
        raise ParseError(f"it holds more than {MAX_YAML_CHARACTERS:,} characters of YAML", base, is_limit=True)
    if opened := _MANY_OPENERS.search(text):
        raise ParseError(_TOO_DEEP, base + opened.start(), is_limit=True)
    # A new loader each time, because a %YAML directive outlives its document; pure, because the
    # C parser accepts other input.
    loader = _Loader(typ="safe", pure=True)
    loader.max_depth = MAX_NESTING
    try:
        with warnings.catch_warnings(action="ignore"):
            root = loader.compose(_UNPRINTABLE.sub("\ufffd", text))
    except YAMLError as error:
        raise _located(error, base) from error
    except RecursionError as error:
        raise ParseError(_TOO_DEEP, base, is_limit=True) from error
    except (ValueError, OverflowError, AssertionError, KeyError) as error:
        raise ParseError("an escape sequence or a directive is malformed", base) from error
    if root is None:
        return Node("null", None, Span(base, base))
    return _Converter(loader, text, base).convert(root, 0)


def _located(error: Any, base: int) -> ParseError:
    mark = getattr(error, "problem_mark", None) or getattr(error, "context_mark", None)
    offset = base + (mark.index if mark else getattr(error, "position", 0))
    if type(error).__name__ == "MaxDepthExceededError":
        return ParseError(_TOO_DEEP, offset, is_limit=True)
    parts = (getattr(error, "context", None), getattr(error, "problem", None))
    return ParseError(", ".join(filter(None, parts)) or "it holds a character that YAML forbids", offset)


class _Converter:
    def __init__(self, loader: YAML, text: str, base: int) -> None:
        self._loader = loader
        self._text = text
        self._base = base
        self._seen: set[int] = set()
        self._expanded = 0

    def convert(self, node: Any, depth: int) -> Node:
        span = Span(self._base + node.start_mark.index, self._base + node.end_mark.index)
        self._expanded += id(node) in self._seen
        self._seen.add(id(node))
        if depth > MAX_NESTING:
            raise ParseError(_TOO_DEEP, span.start, is_limit=True)
        if self._expanded > MAX_ALIAS_EXPANSION:
            reason = f"its aliases expand to more than {MAX_ALIAS_EXPANSION:,} values"
            raise ParseError(reason, span.start, is_limit=True)
        if not str(node.tag).startswith(_CORE_TAG):
            raise ParseError(f"found the unknown tag {str(node.tag)!r}", span.start)
        if isinstance(node, ScalarNode):
            return self._scalar(node, span)
        if not node.flow_style:
            span = self._trimmed(span)
        style = "flow" if node.flow_style else "block"
        if isinstance(node, MappingNode):
            return Node("map", self._pairs(node, depth), span, style)
        return Node("list", tuple([self.convert(item, depth + 1) for item in node.value]), span, style)

    def _trimmed(self, span: Span) -> Span:
        written = self._text[span.start - self._base : span.end - self._base]
        return Span(span.start, span.start + len(written.rstrip()))

    def _pairs(self, node: Any, depth: int) -> tuple[tuple[Node, Node], ...]:
        own: list[tuple[Node, Node]] = []
        merged: dict[str, tuple[Node, Node]] = {}
        for key_node, value_node in node.value:
            key, value = self.convert(key_node, depth + 1), self.convert(value_node, depth + 1)
            if value.kind == "null" and not value.raw:
                # The parser places an empty value at the next token.
                value = value._replace(span=Span(key.span.end, key.span.end + 1))
            if key_node.tag == _CORE_TAG + "merge":
                for source in value.items or (value,):
                    merged = {pair[0].raw: pair for pair in source.pairs} | merged
            else:
                own.append((key, value))
        for key, _ in own:
            merged.pop(key.raw, None)
        return (*merged.values(), *own)

    def _scalar(self, node: Any, span: Span) -> Node:
        raw: str = node.value
        if node.style == '"' and _SURROGATE.search(raw):
            raw = raw.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        elif node.style in ("|", ">"):
            span = self._trimmed(span)
        style, tag = node.style or "plain", str(node.tag).removeprefix(_CORE_TAG)
        if tag == "null":
            return Node("null", None, span, style, raw)
        if tag in ("int", "float", "bool"):
            try:
                value = self._loader.constructor.construct_object(node)
            except (ValueError, KeyError, IndexError, YAMLError):
                return Node("string", raw, span, style, raw)
            return Node("boolean" if tag == "bool" else "number", value, span, style, raw)
        # Dates stay text, as they are in JSON.
        return Node("string", raw, span, style, raw)
