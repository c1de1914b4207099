"""Everything that uses something else: the graph's edges, with the references by name, the links and the hooks."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.graph.callables import Callables, folded
from skill_lint.model.graph.graph import Graph
from skill_lint.model.graph.hook_edges import read_hooks
from skill_lint.model.graph.network import Network
from skill_lint.model.graph.ownership import Ownership
from skill_lint.model.graph.references import Reference, find_references
from skill_lint.model.graph.types import Edge, Vertex
from skill_lint.model.graph.uses import NAME_USES
from skill_lint.model.targets import find_target
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span

# What runs or loads its target, and so fails with it.
_BINDING = ("dependency", "sub-skill", "call")
_HYPHENATED = pattern(r"(?<![\w/.:-])[a-z0-9]++(?:-[a-z0-9]++)++(?![\w/-]|\.\w)")


class Impact(NamedTuple):
    """`direct` edges lead into what is removed. Along the `indirect` ones, others run or need a skill that breaks."""

    removed: Collection[Vertex]
    direct: list[Edge]
    indirect: list[Edge]


class Usage:
    """This parses every file, so it is for views and not for rules. Only the graph's own edges form cycles."""

    def __init__(self, repository: BaseRepository) -> None:
        self._repository = repository
        graph = repository.derived(Graph)
        self.names = repository.derived(Callables)
        hooks, hook_edges = read_hooks(repository)
        self.vertices = (*graph.vertices, *self.names.components, *hooks)
        edges, taken = list(graph.edges), {(edge.path, edge.span.end) for edge in graph.edges}
        for edge in self._loose_edges():
            if (edge.path, edge.span.end) not in taken:
                taken.add((edge.path, edge.span.end))
                edges.append(edge)
        self.edges = (*edges, *hook_edges)

    def named(self, name: str) -> list[Vertex]:
        """The skills, commands and subagents of that name, or else a plugin with all that it ships."""
        if found := self.names.by_name.get(folded(name.removeprefix("/"))):
            return found
        return [vertex for vertex in self.vertices if name in self.plugins_of(vertex)]

    def plugins_of(self, vertex: Vertex) -> Sequence[str]:
        if vertex.kind == "plugin":
            return [vertex.name]
        return vertex.name.split(":")[:-1] if vertex.kind == "hook" else self.names.plugins_of(vertex)

    def within(self, path: str) -> list[Vertex]:
        return [vertex for vertex in self.vertices if paths.is_within(vertex.path, path)]

    def impact_of(self, removed: Collection[Vertex]) -> Impact:
        gone = set(removed)
        outside = [edge for edge in self.edges if edge.source not in gone]
        direct = sorted((edge for edge in outside if edge.target in gone), key=_by_weight)
        ways = Network(edge for edge in outside if edge.kind in _BINDING).leading_to(list(removed))
        return Impact(removed, direct, [edge for edge in ways if edge.target not in gone])

    def _loose_edges(self) -> Iterator[Edge]:
        repository = self._repository
        for path, role in repository.layout.roles.items():
            source = self.names.owner_of(path) if role in NAME_USES.roles else None
            # A symlink would repeat the edges of its target.
            is_alias = path in repository.listing.symlinks and repository.role(repository.listing.resolve(path))
            if source is None or is_alias:
                continue
            references = find_references(repository, [path])
            ownership = Ownership(repository, references)
            yield from (each.edge for each in references if _is_edge(each) or ownership.is_dangling(each))
            yield from self._links(source, path)
            yield from self._plain_names(source, path)

    def _plain_names(self, source: Vertex, path: str) -> Iterator[Edge]:
        """Unmarked, a name counts only if it has a hyphen and is that of a neighbour."""
        plugins = self.names.plugins_of(source)
        for word in _HYPHENATED.finditer(self._repository.source(path).text):
            target = next(iter(self.names.find(word[0], path)), None)
            if target and _are_apart(source, target) and self.names.plugins_of(target) == plugins:
                yield Edge(source, "mention", word[0], path, Span(*word.span()), target, is_explicit=False)

    def _links(self, source: Vertex, path: str) -> Iterator[Edge]:
        """Links into another's file or folder."""
        repository = self._repository
        for link in repository.document(path).links:
            status, file, *_ = find_target(repository, path, link.target)
            if status in ("file", "folder"):
                entry = repository.layout.skill_folders.get(repository.folder_of(paths.join(file, "SKILL.md")) or "")
                target = self.names.by_path.get(file) or self.names.by_path.get(entry or "")
                if target and _are_apart(source, target):
                    yield Edge(source, "link", link.target, path, link.span, target, is_explicit=False)


def _by_weight(edge: Edge) -> tuple[bool, str, Span]:
    return edge.kind not in _BINDING, edge.path, edge.span


def _is_edge(reference: Reference) -> bool:
    """In a code block, `/api` is a route even if a skill has that name."""
    use = reference.use
    is_chance = use.is_fenced and not reference.is_call and use.name.isalpha()
    return bool(reference.targets) and _are_apart(reference.source, reference.targets[0]) and not is_chance


def _are_apart(source: Vertex, target: Vertex) -> bool:
    """The edges within a harness are the graph's own."""
    return source is not target and not (source.harness and source.harness is target.harness)
