"""Every hook and server of a repository. Ask for it with `repository.derived(Components)`."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.components.faults import Flaw
from skill_lint.model.components.hooks import Handler, HookTable
from skill_lint.model.components.host_facts import CLAUDE_CODE, ComponentFacts, component_facts
from skill_lint.model.components.launches import Launch, StartedFile, started_files
from skill_lint.model.components.places import HOOKS, Declaration, Reading, declarations, plugin_entries
from skill_lint.model.components.servers import ServerTable
from skill_lint.model.facts import HEADER
from skill_lint.model.folders import project_of
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.model.roles import Role
from skill_lint.syntax.nodes import Node


class DeclaredHook(NamedTuple):
    declaration: Declaration
    facts: ComponentFacts
    handler: Handler

    @property
    def launches(self) -> list[Launch]:
        node = self.handler.node
        if self.handler.type != "command" or node.text("shell") == "powershell":
            return []
        args = _strings(given) if (given := node.get("args")) else None
        commands = (node.get(key) for key in self.facts.hook_commands if key != "powershell")
        return [
            Launch(self.declaration, each, args, bool(node.get("cwd"))) for each in commands if each and each.string
        ]

    @property
    def files(self) -> list[StartedFile]:
        return [file for launch in self.launches for file in started_files(launch, self.facts)]


class DeclaredServer(NamedTuple):
    """An MCP server or a language server, as `declaration.reading.holds` tells."""

    declaration: Declaration
    facts: ComponentFacts
    name: Node
    node: Node

    @property
    def launches(self) -> list[Launch]:
        command, args = self.node.get("command"), self.node.get("args")
        if not command or not command.string:
            return []
        return [Launch(self.declaration, command, _strings(args) if args else (), bool(self.node.get("cwd")))]

    @property
    def files(self) -> list[StartedFile]:
        return [file for launch in self.launches for file in started_files(launch, self.facts)]


class ClaudePlugin(NamedTuple):
    """`options` are the keys that its `userConfig` declares."""

    name: str
    options: frozenset[str]


class Components:
    """`plugins` goes by folder. A rule that uses this lists `HEADER` among its facts."""

    def __init__(self, repository: BaseRepository) -> None:
        self.hooks: list[DeclaredHook] = []
        self.servers: list[DeclaredServer] = []
        self.flaws: list[tuple[Declaration, Flaw]] = []
        self.plugins: Mapping[str, ClaudePlugin] = _claude_plugins(repository)
        all_facts = component_facts(repository.settings)
        for declaration in (*repository.derived(declarations), *_in_frontmatter(repository)):
            node = declaration.node or repository.data(declaration.path).root
            if not node:
                continue
            source, reading = repository.source(declaration.path), declaration.reading
            facts = all_facts[reading.host]
            if reading.holds == HOOKS:
                hooks = HookTable(source, node, reading, facts)
                self.hooks += (DeclaredHook(declaration, facts, handler) for handler in hooks.handlers)
                self.flaws += ((declaration, flaw) for flaw in hooks.flaws)
            else:
                servers = ServerTable(source, node, reading)
                self.servers += (DeclaredServer(declaration, facts, *server) for server in servers.servers)
                self.flaws += ((declaration, flaw) for flaw in servers.flaws)

    def plugin_of(self, declaration: Declaration) -> ClaudePlugin | None:
        is_claude_plugin = declaration.is_plugin and declaration.is_for_claude_code
        return self.plugins.get(declaration.home) if is_claude_plugin and declaration.home is not None else None


def _strings(node: Node) -> list[Node]:
    return [item for item in node.items if item.kind == "string"]


def _in_frontmatter(repository: BaseRepository) -> Iterator[Declaration]:
    hosts = hosts_for(repository.settings)
    for path, role in repository.layout.roles.items() if hosts.claude_code in hosts.considered else ():
        if role in (Role.SKILL, Role.COMMAND, Role.SUBAGENT) and (
            node := repository.fact(HEADER, path).root.get(HOOKS)
        ):
            project, plugin = project_of(path), repository.plugin_of(path)
            is_plugin = plugin is not None and project is None
            # Claude Code ignores the hooks of a plugin's subagent.
            if not (is_plugin and role is Role.SUBAGENT):
                reading = Reading(HOOKS, "frontmatter", "plugin" if is_plugin else "project", CLAUDE_CODE)
                yield Declaration(path, reading, plugin if is_plugin else project, node)


def _claude_plugins(repository: BaseRepository) -> dict[str, ClaudePlugin]:
    found: dict[str, ClaudePlugin] = {}
    for home, host, entry in repository.derived(plugin_entries):
        if home is not None and host == CLAUDE_CODE:
            channels = entry.place.node.get("channels")
            tables = (each.get("userConfig") for each in (entry.place.node, *(channels.items if channels else ())))
            options = frozenset(key.raw for table in tables if table for key, _ in table.pairs)
            first = found.get(home, ClaudePlugin(entry.name, options))
            found[home] = first._replace(options=first.options | options)
    return found
