"""The entries of `allowed-tools` and its kin."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.api import MarkdownFile, Node, Role, Span
from skill_lint_rules.frontmatter._fields import frontmatter_of

_SKILL_KEYS = ("allowed-tools", "disallowed-tools")
_SUBAGENT_KEYS = ("tools", "disallowedTools")


class ToolEntry(NamedTuple):
    """`Tool` or `Tool(specifier)`."""

    key: str
    text: str
    span: Span

    @property
    def name(self) -> str:
        return self.text.partition("(")[0]

    @property
    def specifier(self) -> str | None:
        return self.text.partition("(")[2][:-1] if "(" in self.text else None

    @property
    def is_well_formed(self) -> bool:
        if "(" not in self.text:
            return ")" not in self.text
        return self.name[-1:].strip() != "" and self.text.endswith(")") and self.text.count("(") <= self.text.count(")")

    @property
    def allows(self) -> bool:
        return not self.key.startswith("dis")


def tool_entries(file: MarkdownFile) -> Iterator[ToolEntry]:
    frontmatter, text = frontmatter_of(file.document), file.document.text
    for key in _SUBAGENT_KEYS if file.role is Role.SUBAGENT else _SKILL_KEYS:
        value = frontmatter.root.get(key) if frontmatter else None
        if not value:
            continue
        offset = value.span.start
        for entry in _split(_joined(value), at_spaces=value.kind != "list"):
            start = text.find(entry, offset, value.span.end)
            offset = start + len(entry) if start >= 0 else offset
            yield ToolEntry(key, entry, Span(start, offset) if start >= 0 else value.span)


def _joined(value: Node) -> str:
    """An entry never runs on into the next item of a block list, but YAML cuts `[Bash(a, b)]` at the comma."""
    nodes = (node for node in value.items or (value,) if node.string and node.style != "recovered")
    return (", " if value.style == "flow" else "\0").join(node.raw for node in nodes)


def _split(text: str, *, at_spaces: bool) -> Iterator[str]:
    """At commas and white space, outside parentheses."""
    start = depth = 0
    for index, character in enumerate(text + "\0"):
        depth = max(depth + (character == "(") - (character == ")"), 0)
        if character == "\0" or (not depth and (character == "," or (at_spaces and character.isspace()))):
            if entry := text[start:index].strip():
                yield entry
            start, depth = index + 1, 0
