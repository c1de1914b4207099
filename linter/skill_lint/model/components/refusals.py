"""What makes a host refuse a plugin, or lose all that a file declares. Each answer depends on one file alone."""

from collections.abc import Iterator

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.components.faults import schema_problems, with_outcome
from skill_lint.model.components.hooks import HookTable
from skill_lint.model.components.host_facts import CLAUDE_CODE, component_facts
from skill_lint.model.components.manifest_demands import unmet_demands
from skill_lint.model.components.places import HOOKS, Reading, declarations, inline_declarations, monitor_files
from skill_lint.model.components.servers import ServerTable
from skill_lint.settings.values import Settings
from skill_lint.syntax.data import DataFile
from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Problem

DECLARES = "declares"
_MONITORS = f"{DECLARES} monitors"


def declaring_files(repository: BaseRepository) -> dict[str, str]:
    """For the `files` of a rule that calls `refusals`."""
    return dict.fromkeys(monitor_files(repository), _MONITORS) | {
        each.path: " ".join((DECLARES, *each.reading)) for each in repository.derived(declarations) if not each.node
    }


def refusals(data: DataFile, tag: str, settings: Settings) -> Iterator[Problem]:
    """`tag` is that of `declaring_files`, or a registry's shape."""
    if tag == _MONITORS:
        problems = schema_problems(data.root, "claude-monitors", "The top level") if data.root else ()
        yield from (with_outcome(problem, "Claude Code fails to load the plugin's monitors") for problem in problems)
        return
    for problem in unmet_demands(data.root, tag, settings) if data.root else ():
        yield with_outcome(problem, "Claude Code cannot load the plugin")
    for reading, node in _declared(data.root, tag) if data.root else ():
        if reading.holds == HOOKS:
            flaws = HookTable(data.source, node, reading, component_facts(settings)[reading.host]).flaws
        else:
            flaws = ServerTable(data.source, node, reading).flaws
        yield from (flaw.problem for flaw in flaws if flaw.extent == "fatal")
        if reading.form == "settings" and reading.host == CLAUDE_CODE:
            for problem in schema_problems(node, "claude-settings", "The top level"):
                yield with_outcome(problem, "Claude Code ignores the whole file")


def _declared(root: Node, tag: str) -> Iterator[tuple[Reading, Node]]:
    shape, *reading = tag.split(" ", 4)
    if shape == DECLARES:
        yield Reading(*reading), root
    elif shape == "claude-plugin":
        yield from inline_declarations(root, CLAUDE_CODE)
    elif shape == "claude-marketplace" and (plugins := root.get("plugins")):
        yield from (each for entry in plugins.items for each in inline_declarations(entry, CLAUDE_CODE))
