"""Cycles, reachability and order, answered by networkx. It is slow to import, so no graph is built without an edge."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from skill_lint.model.graph.types import Cycle, Edge, Order, Vertex

# A node of every graph, from which a search can start at several vertices at once.
_START: Any = object()


class Network:
    """Of several edges between two vertices, the first stands for all. Searches take edges in the order given."""

    def __init__(self, edges: Iterable[Edge]) -> None:
        self._graph: Any = None
        if resolved := [edge for edge in edges if edge.target]:
            import networkx

            self._graph = networkx.DiGraph()
            self._graph.add_node(_START)
        for edge in resolved:
            if not self._graph.has_edge(edge.source, edge.target):
                self._graph.add_edge(edge.source, edge.target, edge=edge)

    def reached_from(self, starts: Iterable[Vertex]) -> list[Vertex]:
        """The starts, then all that they lead to, nearest first."""
        starts = list(starts)
        return list(dict.fromkeys((*starts, *(found for _, found in self._search(starts, backwards=False)))))

    def leading_to(self, ends: Sequence[Vertex]) -> list[Edge]:
        """For each vertex that leads to one of the ends, nearest first, the first edge of its shortest way there."""
        found = self._search(ends, backwards=True)
        return [self._edge(source, target) for target, source in found if target is not _START]

    def cycles(self) -> list[Cycle]:
        """One for each group of vertices that all reach each other. An edge from a vertex to itself is left out."""
        if not self._graph:
            return []
        import networkx

        groups = (frozenset(group) for group in networkx.strongly_connected_components(self._graph) if len(group) > 1)
        cycles = [Cycle(self._shortest_walk(group), group) for group in groups]
        return sorted(cycles, key=lambda cycle: (cycle.edges[0].path, cycle.edges[0].span))

    def _search(self, starts: Sequence[Vertex], *, backwards: bool) -> Iterator[tuple[Any, Vertex]]:
        if not self._graph:
            return iter(())
        import networkx

        onward = self._graph.predecessors if backwards else self._graph.successors
        known = filter(self._graph.has_node, starts)
        return networkx.generic_bfs_edges(self._graph, _START, lambda node: known if node is _START else onward(node))

    def _shortest_walk(self, group: frozenset[Vertex]) -> tuple[Edge, ...]:
        import networkx

        start = min(group, key=lambda vertex: (vertex.path, vertex.span, vertex.name))
        found = networkx.generic_bfs_edges(self._graph, start, lambda v: filter(group.__contains__, self._graph[v]))
        parents = {child: parent for parent, child in found}
        walk = [self._edge(next(vertex for vertex in parents if self._graph.has_edge(vertex, start)), start)]
        while (vertex := walk[-1].source) is not start:
            walk.append(self._edge(parents[vertex], vertex))
        return tuple(reversed(walk))

    def _edge(self, source: Vertex, target: Vertex) -> Edge:
        edge: Edge = self._graph[source][target]["edge"]
        return edge


def after_dependencies(preferred: Sequence[Vertex], edges: Iterable[Edge]) -> Order:
    """The preferred order, with each dependency moved up to just before the first that needs it."""
    index: dict[Vertex | None, int] = {vertex: number for number, vertex in enumerate(preferred)}
    needs = [edge for edge in edges if edge.kind == "dependency" and edge.target in index]
    if not needs:
        return Order(tuple(preferred))
    import networkx

    graph: Any = networkx.DiGraph((_START, vertex) for vertex in preferred)
    graph.add_edges_from((edge.source, edge.target) for edge in sorted(needs, key=lambda edge: index[edge.target]))
    *steps, _ = networkx.dfs_postorder_nodes(graph, _START)
    loops = (Cycle((edge,), frozenset((edge.source,))) for edge in needs if edge.target is edge.source)
    return Order(tuple(steps), next(iter([*Network(needs).cycles(), *loops]), None))
