"""Where hooks and servers are declared. The place tells whose dialect a file is in; its name alone never does."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.components.host_facts import CLAUDE_CODE, ComponentFacts, component_facts
from skill_lint.model.folders import is_among_samples
from skill_lint.model.registries.types import Entry, Registry
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths

HOOKS, MCP, LSP = "hooks", "mcpServers", "lspServers"
_PLUGIN_SERVERS = {MCP: ".mcp.json", LSP: ".lsp.json"}
_FAMILIES = {"claude": CLAUDE_CODE}


class Reading(NamedTuple):
    """How a host reads a declaration.

    `holds` is `hooks`, `mcpServers` or `lspServers`. `form` is `file`, `settings` (a file that holds much else),
    `inline` (in a manifest or a marketplace) or `frontmatter`. `owner` is `plugin` or `project`.
    """

    holds: str
    form: str
    owner: str
    host: str


class Declaration(NamedTuple):
    """`home` is the folder of the plugin or the project, if that is here. Without a `node`, it is the whole file.

    `other_hosts` read the same file.
    """

    path: str
    reading: Reading
    home: str | None
    node: Node | None = None
    other_hosts: tuple[str, ...] = ()

    @property
    def is_plugin(self) -> bool:
        return self.reading.owner == "plugin"

    @property
    def is_for_claude_code(self) -> bool:
        return self.reading.host == CLAUDE_CODE


def declarations(repository: BaseRepository) -> list[Declaration]:
    """All but those in frontmatter."""
    found = list(_of_plugins(repository))
    taken = {(each.path, each.reading.holds) for each in found if each.is_for_claude_code}
    return found + [each for each in _of_projects(repository) if (each.path, each.reading.holds) not in taken]


def inline_declarations(entry: Node, host: str) -> Iterator[tuple[Reading, Node]]:
    """What a manifest, or an entry of a marketplace, declares in place of a path."""
    for holds in (HOOKS, MCP, LSP):
        if value := entry.get(holds):
            nodes = (node for node in value.items or (value,) if node.kind == "map")
            yield from ((Reading(holds, "inline", "plugin", host), node) for node in nodes)


def plugin_entries(repository: BaseRepository) -> list[tuple[str | None, str, Entry]]:
    """Each manifest, then each entry of a marketplace, with the plugin's folder and the host that reads it."""
    registries = [each for kind in ("plugin", "marketplace") for each in repository.registries if each.kind == kind]
    return [(_home(each, entry), _host(each.shape), entry) for each in registries for entry in each.entries]


def monitor_files(repository: BaseRepository) -> list[str]:
    """Those that Claude Code's manifests name, or else the default."""
    found: list[str] = []
    for home, host, entry in repository.derived(plugin_entries):
        if host == CLAUDE_CODE and home is not None:
            found += (listed.candidates[0] for listed in entry.listed if listed.holds == "monitors")
            is_named = entry.place.node.get("monitors") or entry.place.node.at(("experimental", "monitors"))
            if not is_named and not entry.source:
                found.append(paths.join(home, "monitors/monitors.json"))
    return [path for path in dict.fromkeys(found) if path.endswith(".json") and repository.listing.is_file(path)]


def is_sample(path: str) -> bool:
    return is_among_samples(paths.parent(path))


def _home(registry: Registry, entry: Entry) -> str | None:
    return registry.base if registry.kind == "plugin" else entry.source.candidates[0] if entry.source else None


def _host(shape: str) -> str:
    family = shape.partition("-")[0]
    return _FAMILIES.get(family, family)


def _of_plugins(repository: BaseRepository) -> Iterator[Declaration]:
    facts, listing = component_facts(repository.settings), repository.listing
    readers: dict[tuple[str, str, str], set[str]] = {}
    for home, host, entry in (each for each in repository.derived(plugin_entries) if each[1] in facts):
        for reading, node in inline_declarations(entry.place.node, host):
            yield Declaration(entry.place.path, reading, home, node)
        for listed in entry.listed if home is not None else ():
            if listed.holds in (HOOKS, MCP, LSP):
                readers.setdefault((listed.candidates[0], listed.holds, home or ""), set()).add(host)
    for home, host, holds, file in _default_files(repository):
        readers.setdefault((paths.join(home, file), holds, home), set()).add(host)
    for (path, holds, home), hosts in sorted(readers.items()):
        if path.endswith(".json") and listing.is_file(path):
            ordered = [facts[host] for host in facts if host in hosts]
            host = _likeliest(repository, path, ordered) if holds == HOOKS else ordered[0].id
            others = tuple(sorted(hosts - {host}))
            yield Declaration(listing.resolve(path), Reading(holds, "file", "plugin", host), home, None, others)


def _default_files(repository: BaseRepository) -> Iterator[tuple[str, str, str, str]]:
    """What each host reads in each plugin without being told: the folder, the host, what it holds, and the file."""
    facts = component_facts(repository.settings)
    named = {(home, host, key) for home, host, entry in repository.derived(plugin_entries) for key in entry.fields}
    for home, shapes in repository.layout.plugins.items():
        hosts = set(map(_host, shapes))
        for host in hosts & facts.keys():
            # Claude Code adds what a manifest names to the default. Other hosts read it instead.
            if host == CLAUDE_CODE or (home, host, HOOKS) not in named:
                yield from ((home, host, HOOKS, file) for file in facts[host].plugin_hook_files)
        # Beside servers that are named for Claude Code, the default file is written for another host.
        for holds, file in _PLUGIN_SERVERS.items() if CLAUDE_CODE in hosts else ():
            if len(hosts) == 1 or (home, CLAUDE_CODE, holds) not in named:
                yield home, CLAUDE_CODE, holds, file


def _likeliest(repository: BaseRepository, path: str, readers: Sequence[ComponentFacts]) -> str:
    """Several hosts look at hooks/hooks.json. It is written for the one that knows most of its events."""
    root = repository.data(path).root if len(readers) > 1 else None
    events = [key.raw for key, _ in (root.get(HOOKS) or root).pairs] if root else []
    return max(readers, key=lambda facts: sum(event in facts.hook_events for event in events)).id


def _of_projects(repository: BaseRepository) -> Iterator[Declaration]:
    seen = set()
    for facts in component_facts(repository.settings).values():
        for holds, places in ((HOOKS, facts.hook_files), (MCP, facts.server_files)):
            for place in places:
                form = "settings" if paths.name(place).startswith("settings.") else "file"
                for path, home in project_files(repository, place):
                    if (path, holds) not in seen:
                        seen.add((path, holds))
                        yield Declaration(path, Reading(holds, form, "project", facts.id), home)


def project_files(repository: BaseRepository, place: str) -> Iterator[tuple[str, str]]:
    """Each file at this path from a project's folder, with that folder. The name may be `*.json`."""
    listing, (folder, _, name) = repository.listing, place.rpartition("/")
    if name == "*.json":
        children = (path for parent in sorted(listing.folders_named(folder)) for path in listing.children(parent))
        found = [path for path in children if path.endswith(".json") and listing.is_file(path)]
    else:
        found = [path for path in listing.named(name) if f"/{path}".endswith(f"/{place}")]
    for path in found:
        home = paths.parent(path).removesuffix(folder).rstrip("/")
        # Only a host's own folder shows that a folder below the top is a project. A plugin's file is the plugin's.
        is_project = folder or (
            home not in repository.layout.plugins and (not home or listing.is_folder(f"{home}/.claude"))
        )
        if is_project and not is_sample(path):
            yield path, home
