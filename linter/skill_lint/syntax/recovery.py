"""Read what can be read of invalid block YAML: each entry is parsed alone, and one that fails is kept as written."""

import re

from skill_lint.syntax.nodes import Node, ParseError
from skill_lint.syntax.yaml_nodes import parse_yaml
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span

Pair = tuple[Node, Node]

_KEY = r"""(?P<key>[\w$][\w .$/-]{0,80}?|"[^"\r\n]{1,80}"|'[^'\r\n]{1,80}')[ \t]*:(?!//)"""
_ENTRY = pattern(rf"(?<=[\r\n])(?P<indent> *+){_KEY}")
_ITEM = pattern(r"(?<=[\r\n])(?P<indent> *+)-(?=\s)")
_NESTED = pattern(r"(?:[ \t]*+(?:#[^\r\n]*+)?[\r\n]++)++(?P<indent> *+)(?:(?P<dash>-)|[\w.$/-]++:)(?=\s)")
_ITEM_WITH_KEYS = pattern(r" ++[\w.$/-]++:[^\r\n]*+[\r\n]++ ++[\w.$/-]++:\s")
_FIRST_WORD = pattern(r"\S")
_LINE_BREAK = pattern(r"\r\n?|\n")
_ALIAS = pattern(r"\*([\w-]+)")
_MOST_LEVELS = 8


def recover(text: str, content: Span) -> tuple[tuple[Pair, ...], tuple[Pair, ...]]:
    """The top-level pairs, and each value at any depth that does not parse, with the key nearest above it."""
    recovery = _Recovery(text[: content.end])
    return recovery.pairs(content, 0, 0), tuple(recovery.broken)


class _Recovery:
    def __init__(self, text: str) -> None:
        self._text = text
        self.broken: list[Pair] = []

    def pairs(self, block: Span, indent: int, level: int) -> tuple[Pair, ...]:
        pairs: list[Pair] = []
        for entry, end in self._parts(_ENTRY, block, indent):
            alone = self._parsed(entry.start(), end)
            if alone and alone.pairs:
                pairs += alone.pairs
            else:
                name = entry["key"].strip("'\"")
                key = Node("string", name, Span(*entry.span("key")), "plain", name)
                pairs.append((key, self._value(key, Span(entry.end(), end), level)))
        return tuple(pairs)

    def _parts(self, opener: re.Pattern[str], block: Span, indent: int) -> list[tuple[re.Match[str], int]]:
        """The entries or items at one indentation, each with its end."""
        found: list[re.Match[str]] = []
        for match in opener.finditer(self._text, *block):
            if len(match["indent"]) == indent and not (found and self._in_example(found[-1].end(), match.start())):
                found.append(match)
        return list(zip(found, [*(match.start() for match in found[1:]), block.end], strict=False))

    def _in_example(self, start: int, offset: int) -> bool:
        """Subagent descriptions hold dialogues between `<example>` tags, whose `user:` lines are no keys."""
        text = self._text
        is_open = text.rfind("<example>", start, offset) > text.rfind("</example>", start, offset)
        return is_open and text.find("</example>", offset) >= 0

    def _parsed(self, start: int, end: int) -> Node | None:
        try:
            return parse_yaml(self._text[start:end], start)
        except ParseError:
            return None

    def _value(self, key: Node, span: Span, level: int) -> Node:
        nested = _NESTED.match(self._text, *span)
        if not nested or level > _MOST_LEVELS or key.raw == "description":
            return self._as_written(key, span)
        indent = len(nested["indent"])
        block = Span(nested.start("indent"), span.end)
        place = Span(nested.end("indent"), span.start + len(self._text[span.start : span.end].rstrip()))
        if nested["dash"]:
            items = [self._item(key, item, end, level) for item, end in self._parts(_ITEM, block, indent)]
            return Node("list", tuple(items), place, "block")
        return Node("map", self.pairs(block, indent, level + 1), place, "block")

    def _item(self, key: Node, item: re.Match[str], end: int, level: int) -> Node:
        alone = self._parsed(item.start(), end)
        if alone and alone.items:
            return alone.items[0]
        first = _FIRST_WORD.search(self._text, item.end(), end)
        if not first or not _ITEM_WITH_KEYS.match(self._text, item.end(), end):
            return self._as_written(key, Span(item.end(), end))
        # Without its dash, the item is an ordinary indented map.
        self._text = f"{self._text[: item.end() - 1]} {self._text[item.end() :]}"
        pairs = self.pairs(Span(item.start(), end), first.start() - item.start(), level + 1)
        return Node("map", pairs, Span(first.start(), end), "block")

    def _as_written(self, key: Node, span: Span) -> Node:
        first = _FIRST_WORD.search(self._text, *span)
        start = first.start() if first else span.start
        written = self._text[start : span.end].rstrip()
        while (cut := max(written.rfind("\n"), written.rfind("\r"))) > 0 and written[cut:].lstrip().startswith("#"):
            written = written[:cut].rstrip()
        value = " ".join(filter(None, (line.strip() for line in _LINE_BREAK.split(written))))
        node = Node("string", value, Span(start, start + len(written)), "recovered", value)
        alias = _ALIAS.fullmatch(written)
        # An alias fails only because it was parsed without its anchor.
        if not alias or f"&{alias[1]}" not in self._text:
            self.broken.append((key, node))
        return node
