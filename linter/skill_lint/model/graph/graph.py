"""The graph of a repository: its vertices and edges, and the questions that rules and commands ask of it."""

from collections.abc import Sequence
from functools import cached_property
from math import inf

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.graph.edges import EdgeFinder
from skill_lint.model.graph.names import Names, best_version
from skill_lint.model.graph.network import Network, after_dependencies
from skill_lint.model.graph.plugins import Plugins
from skill_lint.model.graph.tools import Tools, read_tools
from skill_lint.model.graph.types import Cycle, Dependency, Edge, Order, Vertex
from skill_lint.model.membership import RegistryMemberships
from skill_lint.model.roles import Role
from skill_lint.model.skills import Harness, Member, Skill


class Graph:
    """A rule that uses edges should list `CALLS` among its facts."""

    def __init__(self, repository: BaseRepository) -> None:
        self._repository = repository
        self._tools: dict[str, Tools] = {}
        self._members = {
            harness.folder: [Vertex("skill", m, f"harness:{harness.folder}", harness) for m in harness.members]
            for harness in repository.harnesses
        }
        rosters = repository.derived(RegistryMemberships)
        agent_skills = (skill for skill in repository.skills if skill.role is Role.SKILL)
        plain = [Vertex("skill", Member.of(skill, rosters.entries_of(skill)), skill.scope) for skill in agent_skills]
        self.skills = (*(vertex for members in self._members.values() for vertex in members), *plain)
        self.plugins = Plugins(repository.registries)
        self.vertices = (*self.skills, *self.plugins.vertices)
        self.names = Names(self.skills, self.plugins.folders)
        self._by_member = {id(vertex.member): vertex for vertex in self.skills}
        self._by_path = {vertex.path: vertex for vertex in reversed(self.skills) if vertex.member.skill}

    def vertex(self, of: Member | Skill) -> Vertex:
        """The vertex of a skill, or of a member of a harness."""
        if isinstance(of, Skill):
            return self._by_path[of.path]
        return self._by_member.get(id(of)) or self._by_path[of.skill.path if of.skill else ""]

    def members(self, harness: Harness) -> Sequence[Vertex]:
        return self._members.get(harness.folder, ())

    def resolve(self, name: str, origin: Vertex | None = None, version_range: str = "") -> Vertex | None:
        """The skill that `origin` means by a name, a file stem, a registry id or `plugin:name`."""
        return best_version(self.names.candidates(name, origin, loose=True), version_range)

    def dependencies(self, vertex: Vertex) -> list[tuple[Dependency, Edge | None]]:
        """Dependencies of every type. Those on a skill or a plugin have an edge."""
        return self._dependencies[vertex]

    def edges_from(self, vertex: Vertex) -> Sequence[Edge]:
        return self._edges[vertex]

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        return tuple(edge for edges in self._edges.values() for edge in edges)

    @cached_property
    def cycles(self) -> list[Cycle]:
        """One for each group that reaches itself. Mentions and fallbacks form none."""
        binding = [edge for edge in self.edges if edge.kind in ("dependency", "sub-skill", "call")]
        return Network(sorted(binding, key=lambda edge: edge.kind != "dependency")).cycles()

    def execution_order(self, harness: Harness) -> Order:
        """The steps, without the orchestrator: by `step`, `priority` or call, and always after their dependencies."""
        members, main = self.members(harness), harness.orchestrator
        if not members:
            return Order(tuple(map(self.vertex, harness.members)))
        latest = [vertex for vertex in members if harness.member(vertex.name) is vertex.member]
        edges = self._edges[self.vertex(main)] if main else ()
        own = [edge for edge in edges if edge.target and edge.target.harness is edge.source.harness]
        position = _call_positions(own)
        # A member that nothing calls, lists or numbers is no step.
        numbered = [vertex for vertex in latest if vertex.member.number("step") is not None and vertex.is_step]
        chosen = [*position, *numbered] if position or numbered else [vertex for vertex in latest if vertex.is_step]
        chosen += [edge.target for edge in own if edge.kind == "dependency" and edge.target]
        steps = [vertex for vertex in self._needs.reached_from(chosen) if not vertex.member.is_orchestrator]

        def rank(vertex: Vertex) -> tuple[float, ...]:
            numbers = (vertex.member.number("step"), vertex.member.number("priority"), position.get(vertex))
            return tuple(inf if number is None else number for number in numbers)

        return self._ordered(sorted(steps, key=rank))

    def load_order(self, *vertices: Vertex) -> Order:
        """The vertices and all that they depend on, dependencies first."""
        return self._ordered(self._needs.reached_from(vertices))

    def reached_from(self, *vertices: Vertex) -> set[Vertex]:
        return set(self._network.reached_from(vertices))

    def tools(self, folder: str) -> Tools:
        """The tools declared in the folder of a harness or a skill."""
        if folder not in self._tools:
            self._tools[folder] = read_tools(self._repository.workspace, folder)
        return self._tools[folder]

    def _ordered(self, preferred: Sequence[Vertex]) -> Order:
        return after_dependencies(preferred, (edge for vertex in preferred for edge in self._edges[vertex]))

    @cached_property
    def _network(self) -> Network:
        return Network(self.edges)

    @cached_property
    def _needs(self) -> Network:
        return Network(edge for edge in self.edges if edge.kind == "dependency")

    @cached_property
    def _finder(self) -> EdgeFinder:
        return EdgeFinder(self._repository, self.skills, self.names)

    @cached_property
    def _dependencies(self) -> dict[Vertex, list[tuple[Dependency, Edge | None]]]:
        return {v: list((self._finder if v.kind == "skill" else self.plugins).dependencies(v)) for v in self.vertices}

    @cached_property
    def _edges(self) -> dict[Vertex, Sequence[Edge]]:
        return {
            vertex: [
                *(edge for _, edge in dependencies if edge),
                *(self._finder.references(vertex) if vertex.kind == "skill" else ()),
            ]
            for vertex, dependencies in self._dependencies.items()
        }


def _call_positions(edges: Sequence[Edge]) -> dict[Vertex, int]:
    """Each skill stands where its most definite call does. Mentions count only where there is no call."""
    called = [edge for edge in edges if edge.kind in ("call", "sub-skill")]
    called = called or [edge for edge in edges if edge.kind == "mention"]
    definite = {edge.target: edge for edge in sorted(called, key=lambda edge: (edge.is_explicit, -edge.span.start))}
    calls = sorted(definite.values(), key=lambda edge: (edge.kind != "call", edge.span))
    return {edge.target: index for index, edge in enumerate(calls) if edge.target}
