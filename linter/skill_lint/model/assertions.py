"""What an eval asserts of an answer, however its runner spells that."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from skill_lint.syntax.nodes import Node
from skill_lint.text.span import Span
from skill_lint.text.wording import quoted

_WORDS = ("text", "criteria", "description", "assertion", "check")
_OF_THE_HOST = ("tool_used", "tool_order", "file_exists", "baseline")


class Assertion(NamedTuple):
    """A judge decides `text`, a check looks for `value`, and only the host can see what a `host` one asks."""

    text: str
    span: Span
    kind: Literal["judge", "contains", "regex", "host"] = "judge"
    value: str = ""
    is_negated: bool = False


def assertions_in(written: Node | None) -> Iterator[Assertion]:
    if written is None or written.kind == "null":
        return
    if written.kind == "map":
        yield from (Assertion(f"{key.raw}: {value.raw or value.plain()}", key.span) for key, value in written.pairs)
    for item in written.items if written.kind in ("list", "map") else (written,):
        if item.kind == "map":
            yield assertion_of(item, next(filter(None, map(item.text, (*_WORDS, "value", "name"))), str(item.plain())))
        elif item.raw.strip():
            yield Assertion(item.raw.strip(), item.span)


def assertion_of(node: Node, text: str) -> Assertion:
    kind, match = (node.text("type") or "").replace("-", "_"), node.text("match") or "contains"
    value = node.text("value") or node.text("pattern") or (text if kind == "regex" else "")
    is_on_the_answer = all(not (place := node.get(key)) or place.raw == "last_message" for key in ("target", "focus"))
    if kind in _OF_THE_HOST or not is_on_the_answer or match not in ("contains", "not_contains"):
        return Assertion(f"{kind}: {text}", node.span, "host")
    is_negated = kind.startswith("not_") or match == "not_contains"
    if value and kind.removeprefix("not_") == "regex":
        flags = "".join(flag for flag in "ims" if flag in (node.text("flags") or ""))
        return checked_assertion("regex", f"(?{flags}){value}" if flags else value, node.span, is_negated)
    if value and kind.removeprefix("not_") in ("contains", "icontains"):
        return checked_assertion("contains", value, node.span, is_negated)
    return Assertion(text, node.span)


def checked_assertion(kind: Literal["contains", "regex"], value: str, span: Span, is_negated: bool) -> Assertion:
    verb = "hold" if kind == "contains" else "match"
    return Assertion(f"The answer must {'not ' * is_negated}{verb} {quoted(value)}", span, kind, value, is_negated)
