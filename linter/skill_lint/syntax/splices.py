"""Edits to a JSON or YAML file that leave every other byte alone. Each gives None where it cannot be sure to."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import pattern
from skill_lint.text.source import Source
from skill_lint.text.span import Span

_COMMA = pattern(r"\s*,\s*")
_SPACE = pattern(r"\s*")
_PLAIN = pattern(r"(?i)(?!(?:true|false|null|yes|no|on|off|y|n)\Z)(?:[a-z]|\./)[\w./-]*|\d+\.\d+\.\d[\w.+-]*")
_ANCHOR = pattern(r"(?<![^\s\[{,])[&*]\w")


class Splice(NamedTuple):
    """Put `text` in place of `span`. A rule makes an edit of it with `Edit(*splice)`."""

    span: Span
    text: str
    path: str


def _extent(parent: Node, index: int) -> Span:
    """A block's own span runs on over the comments that follow it, so this ends with its last value."""
    first, last = (parent.items[index],) * 2 if parent.kind == "list" else parent.pairs[index]
    while last.style == "block" and last.value:
        last = last.items[-1] if last.items else last.pairs[-1][1]
    return Span(first.span.start, last.span.end)


def _has_anchor(source: Source, span: Span) -> bool:
    return not source.path.endswith(".json") and _ANCHOR.search(source.text, *span) is not None


def removal(source: Source, parent: Node, index: int) -> Splice | None:
    """Remove one item or pair of a collection. Comments and YAML anchors are never removed with it."""
    span = _flow_removal(source, parent, index) if parent.style == "flow" else _block_removal(source, parent, index)
    if span is None or not parent.span.start <= _extent(parent, index).start < span.end:
        return None
    if _has_anchor(source, span) or (not source.path.endswith(".json") and "#" in source.slice(span)):
        return None
    return Splice(span, "", source.path)


def _flow_removal(source: Source, parent: Node, index: int) -> Span | None:
    own, text = _extent(parent, index), source.text
    if index:
        before = _extent(parent, index - 1).end
        return Span(before, own.end) if _COMMA.fullmatch(text, before, own.start) else None
    if len(parent.value) > 1:
        after = _extent(parent, 1).start
        return Span(own.start, after) if _COMMA.fullmatch(text, own.end, after) else None
    inside = Span(parent.span.start + 1, parent.span.end - 1)
    return (
        inside
        if _SPACE.fullmatch(text, inside.start, own.start) and _SPACE.fullmatch(text, own.end, inside.end)
        else None
    )


def _block_removal(source: Source, parent: Node, index: int) -> Span | None:
    own = _extent(parent, index)
    if len(parent.value) < 2 or own.end <= own.start:
        return None
    lines = Span(source.line_at(own.start).start, source.line_at(own.end - 1, ending=True).end)
    is_alone = source.text[lines.start : own.start].strip() == ("-" if parent.kind == "list" else "")
    return lines if is_alone and not source.text[own.end : lines.end].strip() else None


def _scalar(source: Source, text: str, style: str = "plain") -> str:
    if style == "'" and text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    is_plain = style == "plain" and not source.path.endswith(".json") and _PLAIN.fullmatch(text)
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def replacement(source: Source, node: Node, text: str) -> Splice | None:
    """Give a scalar another value, in the same quotes."""
    if node.style not in ("plain", "'", '"') or source.slice(node.span)[:1] in ("&", "!"):
        return None
    return Splice(node.span, _scalar(source, text, node.style), source.path)


def addition(source: Source, parent: Node, value: str | Mapping[str, object], key: str = "") -> Splice | None:
    """Add a string or a map after the last member of a collection, laid out as that member is."""
    if not parent.value:
        return None
    last = _extent(parent, len(parent.value) - 1)
    # A value that is a YAML alias has the span of its anchor, so the member seems to end too early.
    if (
        last.start < parent.span.start
        or last.end <= last.start
        or _has_anchor(source, Span(last.start, parent.span.end))
    ):
        return None
    model = parent.items[-1] if parent.kind == "list" else parent.pairs[-1][1]
    lead = source.text[source.line_at(last.start).start : last.start]
    written = _written(source, value, model, lead)
    if key:
        is_block = isinstance(value, Mapping) and model.style == "block"
        written = f"{_scalar(source, key)}:{source.newline + _indent(source, model) if is_block else ' '}{written}"
    if parent.style == "flow":
        return Splice(
            Span(last.end, last.end), f",{' ' if lead.strip() else source.newline + lead}{written}", source.path
        )
    if lead.strip() != ("" if key else "-"):
        return None
    end = source.line_at(last.end - 1).end
    return Splice(Span(end, end), f"{source.newline}{lead}{written}", source.path)


def _indent(source: Source, model: Node) -> str:
    start = model.pairs[0][0].span.start
    lead = source.text[source.line_at(start).start : start]
    return lead if lead.isspace() else " " * len(lead)


def _written(source: Source, value: str | Mapping[str, object], model: Node, lead: str) -> str:
    if isinstance(value, str):
        return _scalar(source, value, model.style)
    pairs = [f"{_scalar(source, key)}: {_member(source, each, model.get(key))}" for key, each in value.items()]
    if (
        not model.pairs
        or not pairs
        or (model.style == "flow" and source.line_of(model.span.start) == source.line_of(model.pairs[0][0].span.start))
    ):
        return "{" + ", ".join(pairs) + "}"
    line = source.newline + _indent(source, model)
    if model.style == "block":
        return line.join(pairs)
    return "{" + line + f",{line}".join(pairs) + source.newline + lead[: len(lead) - len(lead.lstrip())] + "}"


def _member(source: Source, value: object, model: Node | None) -> str:
    """JSON is YAML too. It takes several lines where the model's own member does."""
    if isinstance(value, str):
        return _scalar(source, value)
    if model is None or model.style != "flow" or "\n" not in source.slice(model.span) or not model.value:
        return json.dumps(value, ensure_ascii=False)
    outer, inner = (
        _SPACE.findall(source.text, source.line_at(offset).start, offset)[0]
        for offset in (model.span.start, _extent(model, 0).start)
    )
    return json.dumps(value, ensure_ascii=False, indent=inner[len(outer) :]).replace("\n", source.newline + outer)
