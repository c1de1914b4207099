"""Find cycles in linear time: one for each group of skills that all reach each other."""

from collections import deque
from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter

from skill_lint.model.graph.types import Cycle, Edge, Vertex

Successors = dict[Vertex, dict[Vertex, Edge]]


def find_cycles(edges: Iterable[Edge]) -> list[Cycle]:
    """An edge from a skill to itself is left out."""
    successors: Successors = {}
    for edge in edges:
        if edge.target and edge.target is not edge.source:
            successors.setdefault(edge.source, {}).setdefault(edge.target, edge)
    try:
        TopologicalSorter(successors).prepare()
    except CycleError:
        cycles = [Cycle(_shortest_walk(successors, group), group) for group in _groups(successors)]
        return sorted(cycles, key=lambda cycle: (cycle.edges[0].path, cycle.edges[0].span))
    return []


def _groups(successors: Successors) -> list[frozenset[Vertex]]:
    import networkx

    graph: networkx.DiGraph[Vertex] = networkx.DiGraph()
    graph.add_edges_from((source, target) for source, targets in successors.items() for target in targets)
    return [frozenset(group) for group in networkx.strongly_connected_components(graph) if len(group) > 1]


def _shortest_walk(successors: Successors, group: frozenset[Vertex]) -> tuple[Edge, ...]:
    start = min(group, key=lambda vertex: (vertex.path, vertex.span, vertex.name))
    reached_by: dict[Vertex, Edge] = {}
    pending = deque([start])
    while start not in reached_by:
        for target, edge in successors[pending.popleft()].items():
            if target in group and target not in reached_by:
                reached_by[target] = edge
                pending.append(target)
    walk = [reached_by[start]]
    while walk[-1].source is not start:
        walk.append(reached_by[walk[-1].source])
    return tuple(reversed(walk))


def reachable(starts: Iterable[Vertex], edges: dict[Vertex, Sequence[Edge]], kinds: Sequence[str]) -> list[Vertex]:
    """The starts, then all that they lead to along edges of these kinds."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for vertex in found:
        for edge in edges[vertex]:
            if edge.target and edge.kind in kinds and edge.target not in seen:
                seen.add(edge.target)
                found.append(edge.target)
    return found
