"""The part of the graph that `skill-lint graph` shows, in any format."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from skill_lint.model.graph.network import Network
from skill_lint.model.graph.types import Edge, Order, Vertex
from skill_lint.model.graph.usage import Impact, Usage
from skill_lint.model.repository import Repository
from skill_lint.report.paths import Relative
from skill_lint.text.span import Span
from skill_lint.text.wording import counted, listed
from skill_lint.views.inventory import kind_of

# More than so many that have no edge would bury the others.
_MOST_LONERS = 10


class Drawing:
    """The reported skills, commands and subagents and all that they lead to, or else what an `impact` touches.

    A plugin appears only if it has an edge. `loners` have none, and are too many to draw.
    """

    def __init__(self, repository: Repository, relative: Relative, impact: Impact | None = None) -> None:
        self._repository = repository
        self.relative = relative
        graph, usage = repository.graph, repository.derived(Usage)
        self._usage, self._impact = usage, impact
        if impact:
            self.edges = [*impact.direct, *impact.indirect]
            shown = {*impact.removed, *(edge.source for edge in self.edges)}
        else:
            wanted = (v for v in usage.vertices if v.kind != "plugin" or graph.edges_from(v))
            shown = set(Network(usage.edges).reached_from(v for v in wanted if repository.is_reported(v.path)))
            self.edges = [edge for edge in usage.edges if edge.source in shown]
        self.edges = list(_distinct(self.edges))
        self.vertices = [vertex for vertex in usage.vertices if vertex in shown]
        tied = {end for edge in self.edges for end in (edge.source, edge.target)}
        loners = {vertex for vertex in shown - tied if not vertex.harness}
        self.loners = loners if len(loners) > _MOST_LONERS else set()
        self._binding = set(map(id, graph.edges))
        self.cycles = [cycle for cycle in graph.cycles if cycle.edges[0].source in shown and not impact]
        self._groups = {vertex: number for number, cycle in enumerate(self.cycles) for vertex in cycle.group}
        # Each order with its harness's folder; None stands for the Agent Skills and plugins.
        self.orders: list[tuple[str | None, Order]] = [
            (harness.folder, graph.execution_order(harness))
            for harness in repository.harnesses
            if not impact and not shown.isdisjoint(graph.members(harness))
        ]
        needy = [e.source for e in self.edges if e.kind == "dependency" and e.target and not e.source.harness]
        if needy and not impact:
            self.orders.append((None, graph.load_order(*needy)))
        runnable = (order for folder, order in self.orders if folder is not None and not order.cycle)
        self.steps = {step: number for order in runnable for number, step in enumerate(order.steps, 1)}
        self._has_plugins = len({plugin for vertex in shown for plugin in self._usage.plugins_of(vertex)[:1]}) > 1
        self._namesakes = Counter(map(self.name, self.vertices))

    @property
    def about_loners(self) -> str:
        kinds = Counter(vertex.kind for vertex in self.vertices if vertex in self.loners)
        return (
            f"Not shown, as they have no references: {listed(counted(count, kind) for kind, count in kinds.items())}."
        )

    def is_circular(self, edge: Edge) -> bool:
        if edge.kind in ("mention", "fallback") or not edge.target or id(edge) not in self._binding:
            return False
        return edge.target is edge.source or self._groups.get(edge.source, -1) == self._groups.get(edge.target)

    def label(self, vertex: Vertex) -> str:
        """The name, and whatever else it takes to tell it from its namesakes."""
        if self._namesakes[name := self.name(vertex)] > 1:
            return f"{name} ({' '.join(filter(None, (self.relative(vertex.path), vertex.member.version)))})"
        return name

    def name(self, vertex: Vertex) -> str:
        name = self._usage.names.full_name(vertex) if self._has_plugins else vertex.name
        return name if vertex.kind == "skill" else f"/{name}" if vertex.kind == "command" else f"{name} ({vertex.kind})"

    def as_dict(self) -> dict[str, Any]:
        """Edges, cycles and orders refer to nodes by `id`."""
        ids: dict[Vertex | None, int] = {vertex: number for number, vertex in enumerate(self.vertices)}
        nodes = [
            {
                "id": ids[vertex],
                "name": vertex.name,
                "kind": kind_of(vertex),
                "plugin": next(iter(self._usage.plugins_of(vertex)), None),
                "version": vertex.member.version or None,
                **self.place(vertex.path, vertex.span),
            }
            for vertex in self.vertices
        ]
        edges = [
            {
                "source": ids[edge.source],
                "target": ids.get(edge.target),
                "name": edge.name,
                "kind": edge.kind,
                "in_cycle": self.is_circular(edge),
                **self.place(edge.path, edge.span),
            }
            for edge in self.edges
        ]
        loops = [[ids[edge.source]] for edge in self.edges if edge.target is edge.source and self.is_circular(edge)]
        orders = [
            {
                "harness": None if folder is None else self.relative(folder),
                "steps": None if order.cycle else [ids[step] for step in order.steps if step in ids],
            }
            for folder, order in self.orders
        ]
        cycles = [[ids[edge.source] for edge in cycle.edges] for cycle in self.cycles]
        report = {"version": 1, "nodes": nodes, "edges": edges, "cycles": [*cycles, *loops], "orders": orders}
        return report | ({"removed": [ids[vertex] for vertex in self._impact.removed]} if self._impact else {})

    def place(self, path: str, span: Span) -> dict[str, object]:
        line, column = self._repository.source(path).position(span.start)
        return {"path": self.relative(path), "line": line, "column": column}


def _distinct(edges: list[Edge]) -> Iterator[Edge]:
    """One edge of a kind between two, and a mention only where nothing else ties them.

    In a harness, any other edge to the step will do.
    """

    def tie(edge: Edge) -> tuple[object, object]:
        is_step = edge.target and edge.target.harness and edge.target.harness is edge.source.harness
        return None if is_step else edge.source, edge.target

    tied = {tie(edge) for edge in edges if edge.kind != "mention"}
    seen = set()
    for edge in sorted(edges, key=lambda edge: not edge.is_explicit):
        key = (edge.source, edge.target or edge.name, edge.kind)
        if key not in seen and (edge.kind != "mention" or not edge.target or tie(edge) not in tied):
            seen.add(key)
            yield edge
