"""Skills, commands and subagents, by the names that they are called by."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.bundles import find_bundles
from skill_lint.model.facts import HEADER
from skill_lint.model.graph.graph import Graph
from skill_lint.model.graph.types import Vertex
from skill_lint.model.membership import RegistryMemberships
from skill_lint.model.near_names import NearNames
from skill_lint.model.registries.spellings import text_of
from skill_lint.model.roles import Role
from skill_lint.model.skills import Member, Skill
from skill_lint.text import paths

_FOLDERS = ("skills", "commands", "agents")


def folded(name: str) -> str:
    """Claude Code finds a subagent whatever the case and the separators."""
    return name.lower().replace("_", "-").replace(" ", "-")


class Callables:
    """Ask through `repository.derived`. The keys of `by_name` are folded, with and without a plugin's prefix."""

    def __init__(self, repository: BaseRepository) -> None:
        self._repository = repository
        graph = repository.derived(Graph)
        self.components = tuple(_components(repository))
        self.by_path = {vertex.path: vertex for vertex in (*graph.skills, *self.components) if vertex.member.skill}
        self.kinds = {vertex.kind for vertex in self.by_path.values()}
        self._plugins: dict[str, list[str]] = {}  # path -> the names of the plugins that ship it
        for name, path in _shipped(repository, graph.plugins.folders):
            if name and name not in self._plugins.setdefault(path, []):
                self._plugins[path].append(name)
        self.by_name: dict[str, list[Vertex]] = {}
        for vertex in (*graph.skills, *self.components):
            # A subagent's file name is not its name, and a plugin's prefix goes only with the whole name.
            short = {paths.stem(vertex.path)} if vertex.kind == "command" else set()
            own = {self._own_name(vertex)} if vertex.kind == "subagent" else _names(vertex) | {self._own_name(vertex)}
            prefixed = (f"{plugin}:{name}" for plugin in self.plugins_of(vertex) for name in own)
            for name in sorted(set(map(folded, (vertex.name, *short, *own, *prefixed)))):
                self.by_name.setdefault(name, []).append(vertex)
        self.prefixes = {name.partition(":")[0] for name in self.by_name if ":" in name}
        self._below = cache(self._by_folder)

    def find(self, name: str, origin: str) -> Sequence[Vertex]:
        """The skills and commands of that name that lie nearest to the file `origin`, then the subagents that do."""
        found = self.by_name.get(name := folded(name), [])
        if len(found) < 2:
            return found
        below, folders = self._below(name), list(paths.ancestors(origin))
        groups = ((below.get((folder, is_subagent)) for folder in folders) for is_subagent in (False, True))
        return [vertex for group in groups for vertex in next(filter(None, group), ())]

    def _by_folder(self, name: str) -> dict[tuple[str, bool], list[Vertex]]:
        below: dict[tuple[str, bool], list[Vertex]] = {}
        for vertex in self.by_name[name]:
            for folder in paths.ancestors(vertex.path):
                below.setdefault((folder, vertex.kind == "subagent"), []).append(vertex)
        return below

    def owner_of(self, path: str) -> Vertex | None:
        """The skill, command or subagent that a file is, or that bundles it for the agent to read."""
        repository = self._repository
        if repository.role(path) is not Role.REFERENCE or (folder := repository.folder_of(path)) is None:
            return self.by_path.get(path)
        harness = repository.harness_of(path)
        lead = harness.orchestrator.skill if harness and harness.orchestrator else None
        return self.by_path.get(lead.path if lead else repository.layout.skill_folders.get(folder, ""))

    def plugins_of(self, vertex: Vertex) -> Sequence[str]:
        return self._plugins.get(vertex.path, ())

    def is_in_project(self, vertex: Vertex) -> bool:
        """Whether it lies in a project's `.claude` folder, or a symlink there leads to it."""
        return "/.claude/" in f"/{vertex.path}" or not self._linked.isdisjoint(
            (vertex.path, *paths.ancestors(vertex.path))
        )

    @cached_property
    def _linked(self) -> set[str]:
        listing = self._repository.listing
        return {listing.resolve(link) for link in listing.symlinks if "/.claude/" in f"/{link}"}

    @cached_property
    def out_of_sight(self) -> set[str]:
        """The names of workflow scripts, which are commands too, and of symlinks that are aliases or lead outside."""
        listing = self._repository.listing
        folders = (paths.join(home, "workflows") for home in (".claude", *self._repository.layout.plugins))
        scripts = (path for folder in folders for path in listing.files_below(folder) if path.endswith("js"))
        links = [link for link in listing.symlinks if listing.status(link) == "unknown"]
        aliases = (link for link in listing.symlinks if paths.name(link) != paths.name(listing.resolve(link)))
        links += (link for link in aliases if listing.resolve(link) in self._repository.layout.skill_folders)
        return {folded(paths.stem(path)) for path in (*scripts, *links)}

    def full_name(self, vertex: Vertex) -> str:
        """The name that Claude Code lists."""
        if not (plugins := self.plugins_of(vertex)):
            return vertex.name
        has_prefix = vertex.kind == "skill" and vertex.name.startswith(f"{plugins[0]}:")
        return vertex.name if has_prefix else f"{plugins[0]}:{self._own_name(vertex)}"

    def _own_name(self, vertex: Vertex) -> str:
        """A plugin's subagent has its folders in its name."""
        return _nested(self._repository, vertex.path, vertex.name) if vertex.kind == "subagent" else vertex.name

    @cached_property
    def near(self) -> NearNames:
        return NearNames(self.by_name)

    @cached_property
    def first_words(self) -> Counter[str]:
        return Counter(name.partition("-")[0] for name in self.by_name if ":" not in name)

    @cached_property
    def marketplaces(self) -> set[str]:
        roots = (registry.root for registry in self._repository.registries if registry.kind == "marketplace")
        return {folded(root.text("name") or "") for root in roots if root}


def name_at(path: str) -> str:
    """The name that a file's place gives it."""
    return paths.name(paths.parent(path)) if paths.name(path).upper() == "SKILL.MD" else paths.stem(path)


def _components(repository: BaseRepository) -> Iterator[Vertex]:
    for path, role in sorted(repository.layout.roles.items()):
        if role in (Role.COMMAND, Role.SUBAGENT):
            header, folder = repository.fact(HEADER, path).root, paths.parent(path)
            name = (header.text("name") or "").strip() if role is Role.SUBAGENT else ""
            name = name or (_nested(repository, path, paths.stem(path)) if role is Role.COMMAND else paths.stem(path))
            file = Skill(name, path, role, folder, folder, repository.plugin_of(path), header)
            yield Vertex("command" if role is Role.COMMAND else "subagent", Member.of(file), folder)


def _shipped(repository: BaseRepository, plugins: Mapping[str, set[str]]) -> Iterator[tuple[str, str]]:
    """Each plugin's name with each of its files, those behind a symlink too."""
    listing, names = repository.listing, dict[str, list[str]]()
    for name, folders in plugins.items():
        for folder in folders:
            names.setdefault(folder, []).append(name)
    for bundle in repository.derived(find_bundles):
        # Several entries of a marketplace may share one folder, and each has its own skills.
        if bundle.kind == "plugin":
            yield from ((bundle.name, path) for path in (*bundle.paths, *bundle.components))
    for path, role in repository.layout.roles.items():
        if role is not Role.REFERENCE and (plugin := _plugin_at(repository, path)) is not None:
            yield from ((name, path) for name in names.get(plugin, ()))
    for link in listing.symlinks:
        if (plugin := _plugin_at(repository, link)) is not None:
            files = (target := listing.resolve(link), *listing.files_below(target))
            yield from ((name, path) for name in names.get(plugin, ()) for path in files if repository.role(path))


def _plugin_at(repository: BaseRepository, path: str) -> str | None:
    """The plugin among whose skills, commands or subagents a path lies."""
    plugin = repository.plugin_of(path)
    return plugin if plugin is not None and path[len(plugin) :].lstrip("/").partition("/")[0] in _FOLDERS else None


def _names(vertex: Vertex) -> set[str]:
    """A command also answers to the `name` in its frontmatter."""
    if vertex.kind == "skill":
        return set(vertex.member.names)
    return {vertex.name, text_of(vertex.member.fields, "name") or vertex.name}


def _nested(repository: BaseRepository, path: str, name: str) -> str:
    """`commands/db/audit.md` is `db:audit`. The folders count from the place that a manifest lists, if one does."""
    listed = repository.derived(_listed_places)
    tops = (place for place in paths.ancestors(path) if place in listed or paths.name(place) in _FOLDERS)
    top = None if path in listed else next(tops, None)
    return name if top is None else ":".join((*path[len(top) :].strip("/").split("/")[:-1], name))


def _listed_places(repository: BaseRepository) -> set[str]:
    listed = (each for _, _, each in repository.derived(RegistryMemberships).listed)
    return {each.candidates[0] for each in listed if each.holds in ("commands", "agents")}
