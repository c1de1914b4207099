"""The parts of the graph."""

from typing import Literal, NamedTuple

from skill_lint.model.located import Located
from skill_lint.model.registries.spellings import text_of
from skill_lint.model.skills import Harness, Member
from skill_lint.text import paths
from skill_lint.text.span import FILE_START, Span

VertexKind = Literal["skill", "plugin", "command", "subagent", "hook"]
EdgeKind = Literal["dependency", "sub-skill", "call", "mention", "fallback", "link"]


class Vertex:
    """A skill, a plugin or a part of one. Its name is unique in `scope`: a harness, a folder or a marketplace."""

    __slots__ = ("harness", "kind", "member", "name", "path", "scope", "span")

    def __init__(self, kind: VertexKind, member: Member, scope: str, harness: Harness | None = None) -> None:
        self.kind = kind
        self.member = member
        self.name = member.name
        self.scope = scope
        self.harness = harness
        if member.skill:
            name = member.skill.frontmatter.get("name")
            self.path, self.span = member.skill.path, name.span if name else FILE_START
        else:
            assert member.entry
            place = member.fields.get("id", member.entry.place)
            self.path, self.span = place.path, place.span

    @property
    def is_step(self) -> bool:
        """Whether a member of a harness is there to be run by its orchestrator."""
        kind = text_of(self.member.fields, "kind")
        return not self.member.is_orchestrator and kind not in ("utility", "tool", "standalone")

    def places(self, written: str) -> list[str]:
        """Where a path in a dependency may lead: from the skill, then from its harness or plugin, then the root."""
        skill = self.member.skill
        homes = [paths.parent(self.path), self.harness and self.harness.folder, skill and skill.plugin, ""]
        return list(dict.fromkeys(paths.join(home, written) for home in homes if isinstance(home, str)))


class Dependency(NamedTuple):
    """`type` is skill, plugin, file, config, package, api, other, or whatever a `{type, spec}` says.

    `is_typed` says that the author gave the type. `place` is that of the name, and `range_place` that of the range.
    """

    type: str
    name: str
    range: str
    place: Located
    range_place: Located
    is_typed: bool
    is_optional: bool = False
    type_place: Located | None = None


class Edge(NamedTuple):
    """`name` is as written at `path` and `span`.

    Without a `target` it names nothing here, and `certainty` says how sure it is that it was meant to.
    A `mention` is a name in prose: it shows that a skill is in use, and forms no cycle.
    """

    source: Vertex
    kind: EdgeKind
    name: str
    path: str
    span: Span
    target: Vertex | None
    certainty: Literal["certain", "probable", "possible"] = "certain"
    is_explicit: bool = True  # False for a name in prose or backticks


class Cycle(NamedTuple):
    """One closed walk, and the whole group of skills that all reach each other."""

    edges: tuple[Edge, ...]
    group: frozenset[Vertex]

    @property
    def names(self) -> list[str]:
        return [edge.source.name for edge in (*self.edges, self.edges[0])]


class Order(NamedTuple):
    """With a `cycle` no true order exists; `steps` still holds every step."""

    steps: tuple[Vertex, ...]
    cycle: Cycle | None = None
