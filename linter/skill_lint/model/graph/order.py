"""The order in which steps run."""

from collections.abc import Sequence
from math import inf

from skill_lint.model.graph.cycles import find_cycles, reachable
from skill_lint.model.graph.types import Cycle, Edge, Order, Vertex


def order_steps(members: Sequence[Vertex], main: Vertex | None, edges: dict[Vertex, Sequence[Edge]]) -> Order:
    """`members` holds the highest version of each. One that nothing calls, lists or numbers is no step."""
    own = [edge for edge in edges[main] if edge.target and edge.target.harness is main.harness] if main else []
    called = [edge for edge in own if edge.kind in ("call", "sub-skill")]
    called = called or [edge for edge in own if edge.kind == "mention"]
    # Each skill stands where its most definite call does.
    definite = {edge.target: edge for edge in sorted(called, key=lambda edge: (edge.is_explicit, -edge.span.start))}
    calls = sorted(definite.values(), key=lambda edge: (edge.kind != "call", edge.span))
    position = {edge.target: index for index, edge in enumerate(calls) if edge.target}
    numbered = [vertex for vertex in members if vertex.member.number("step") is not None and vertex.is_step]
    chosen = [*position, *numbered] if position or numbered else [vertex for vertex in members if vertex.is_step]
    chosen += [edge.target for edge in own if edge.kind == "dependency" and edge.target]
    steps = [vertex for vertex in reachable(chosen, edges, ("dependency",)) if not vertex.member.is_orchestrator]

    def rank(vertex: Vertex) -> tuple[float, ...]:
        numbers = (vertex.member.number("step"), vertex.member.number("priority"), position.get(vertex))
        return tuple(inf if number is None else number for number in numbers)

    return after_dependencies(sorted(steps, key=rank), edges)


def after_dependencies(preferred: Sequence[Vertex], edges: dict[Vertex, Sequence[Edge]]) -> Order:
    """The preferred order, with each dependency moved up to just before the first that needs it."""
    index = {vertex: number for number, vertex in enumerate(preferred)}
    needs = {vertex: [e for e in edges[vertex] if e.kind == "dependency" and e.target in index] for vertex in preferred}
    steps: list[Vertex] = []
    entered: set[Vertex] = set()
    pending = [(vertex, False) for vertex in reversed(preferred)]
    while pending:
        vertex, is_ready = pending.pop()
        if is_ready:
            steps.append(vertex)
        elif vertex not in entered:
            entered.add(vertex)
            needed = sorted((edge.target for edge in needs[vertex] if edge.target), key=index.__getitem__, reverse=True)
            pending += [(vertex, True), *((dependency, False) for dependency in needed)]
    every = [edge for own in needs.values() for edge in own]
    loops = (Cycle((edge,), frozenset((edge.source,))) for edge in every if edge.target is edge.source)
    return Order(tuple(steps), next(iter([*find_cycles(every), *loops]), None))
