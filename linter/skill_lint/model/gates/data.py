"""The gates that registries, frontmatter and gates files list."""

from collections.abc import Iterator

from skill_lint.model.gates.ids import ID, ID_OR_RANGE, NEARLY_AN_ID, expand
from skill_lint.model.gates.markdown import GateSource, WrittenGate
from skill_lint.model.located import Located
from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import pattern

_ID_AND_TEXT = pattern(rf"(?s)({ID})(?::| [-–—]) +(?![UG][0-9])(.+)")
_SEPARATOR = pattern(r"[,+]")


def listed_gates(written: Located, source: GateSource) -> Iterator[WrittenGate]:
    """A bare id has no `text`. What is no id is a gate in prose, or with no `text` an id that was garbled."""
    node, group = written.node, str(written.span.start)
    for item in node.items if node.kind == "list" else (node,):
        name = item.get("id") or item.get("gate_id")
        pairs = [(name, item)] if name else item.pairs
        yield from (
            WrittenGate(key.raw, _description(value), written.path, key.span, source, group) for key, value in pairs
        )
        for gate_id, text in _in_text(item.raw.strip()) if item.string else ():
            yield WrittenGate(gate_id, text, written.path, item.span, source, group)


def _description(node: Node) -> str:
    return node.string or node.text("description") or node.text("check") or node.text("name") or ""


def _in_text(text: str) -> list[tuple[str, str]]:
    if labelled := _ID_AND_TEXT.fullmatch(text):
        return [(labelled[1], labelled[2])]
    found: list[tuple[str, str]] = []
    for part in filter(None, map(str.strip, _SEPARATOR.split(text))):
        if ids := ID_OR_RANGE.fullmatch(part):
            found += [(name, "") for name in expand(ids) or ("",)]
        elif NEARLY_AN_ID.fullmatch(part):
            found.append(("", ""))
        else:
            return [("", text)]
    return found
