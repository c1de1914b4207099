"""The part of the graph that `skill-lint graph` shows, in any format."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from skill_lint.model.graph.types import Edge, Order, Vertex
from skill_lint.model.repository import Repository
from skill_lint.report.paths import Relative
from skill_lint.text.span import Span
from skill_lint.views.inventory import kind_of


class Drawing:
    """The reported skills and all that they lead to. A plugin appears only if it has an edge."""

    def __init__(self, repository: Repository, relative: Relative) -> None:
        self._repository = repository
        self.relative = relative
        graph = repository.graph
        wanted = (
            v for v in graph.vertices if repository.is_reported(v.path) and (v.kind == "skill" or graph.edges_from(v))
        )
        shown = graph.reached_from(*wanted)
        self.vertices = [vertex for vertex in graph.vertices if vertex in shown]
        self.edges = list(_distinct([edge for vertex in self.vertices for edge in graph.edges_from(vertex)]))
        self.cycles = [cycle for cycle in graph.cycles if cycle.edges[0].source in shown]
        self._groups = {vertex: number for number, cycle in enumerate(self.cycles) for vertex in cycle.group}
        # Each order with its harness's folder; None stands for the Agent Skills and plugins.
        self.orders: list[tuple[str | None, Order]] = [
            (harness.folder, graph.execution_order(harness))
            for harness in repository.harnesses
            if not shown.isdisjoint(graph.members(harness))
        ]
        needy = [e.source for e in self.edges if e.kind == "dependency" and e.target and not e.source.harness]
        if needy:
            self.orders.append((None, graph.load_order(*needy)))
        runnable = (order for folder, order in self.orders if folder is not None and not order.cycle)
        self.steps = {step: number for order in runnable for number, step in enumerate(order.steps, 1)}
        self._namesakes = Counter(vertex.name for vertex in self.vertices)

    def is_circular(self, edge: Edge) -> bool:
        if edge.kind in ("mention", "fallback") or not edge.target:
            return False
        return edge.target is edge.source or self._groups.get(edge.source, -1) == self._groups.get(edge.target)

    def label(self, vertex: Vertex) -> str:
        """The name, and whatever else it takes to tell it from its namesakes."""
        if self._namesakes[vertex.name] > 1:
            return f"{vertex.name} ({' '.join(filter(None, (self.relative(vertex.path), vertex.member.version)))})"
        return f"{vertex.name} (plugin)" if vertex.kind == "plugin" else vertex.name

    def as_dict(self) -> dict[str, Any]:
        """Edges, cycles and orders refer to nodes by `id`."""
        ids: dict[Vertex | None, int] = {vertex: number for number, vertex in enumerate(self.vertices)}
        nodes = [
            {
                "id": ids[vertex],
                "name": vertex.name,
                "kind": kind_of(vertex),
                "version": vertex.member.version or None,
                **self._place(vertex.path, vertex.span),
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
                **self._place(edge.path, edge.span),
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
        return {"version": 1, "nodes": nodes, "edges": edges, "cycles": [*cycles, *loops], "orders": orders}

    def _place(self, path: str, span: Span) -> dict[str, object]:
        line, column = self._repository.source(path).position(span.start)
        return {"path": self.relative(path), "line": line, "column": column}


def _distinct(edges: list[Edge]) -> Iterator[Edge]:
    """One edge of a kind between two skills, and a mention only where nothing else leads to its target."""
    led_to = {edge.target for edge in edges if edge.kind != "mention"}
    seen = set()
    for edge in sorted(edges, key=lambda edge: not edge.is_explicit):
        key = (edge.source, edge.target or edge.name, edge.kind)
        if key not in seen and (edge.kind != "mention" or not edge.target or edge.target not in led_to):
            seen.add(key)
            yield edge
