"""The settings files that Claude Code reads, and the permission rules in them."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.api import Node, Repository
from skill_lint.toolkit import declarations


class PermissionRule(NamedTuple):
    """`Tool` or `Tool(specifier)`. `verdict` is the list that it stands in."""

    verdict: str
    node: Node

    @property
    def tool(self) -> str:
        return self.node.raw.partition("(")[0]

    @property
    def specifier(self) -> str | None:
        return self.node.raw.partition("(")[2][:-1] if "(" in self.node.raw else None


def claude_settings(repository: Repository) -> dict[str, str]:
    """Each with its project's folder."""
    found = (each for each in repository.derived(declarations) if each.reading.form == "settings")
    return {each.path: each.home or "" for each in found if each.is_for_claude_code}


def permission_rules(root: Node | None) -> Iterator[PermissionRule]:
    for verdict in ("deny", "ask", "allow"):
        if root and (rules := root.at(("permissions", verdict))):
            yield from (PermissionRule(verdict, node) for node in rules.items)
