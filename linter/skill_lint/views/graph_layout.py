"""Place the graph on a page: one figure for each connected part, in columns from left to right."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import networkx

from skill_lint.model.graph.types import Edge, Vertex
from skill_lint.text.terminal import printable, width
from skill_lint.views.drawing import Drawing
from skill_lint.views.inventory import kind_of

# In pixels, for a monospaced font of 12.
_CHARACTER, _PADDING, _HEIGHT, _ROW, _GAP, _MARGIN = 7.3, 20, 26, 36, 90, 12
_LONGEST_LABEL = 36

# A name stands for a target that does not exist.
_Node = Vertex | str


class Box(NamedTuple):
    """`y` is that of its middle."""

    number: int
    label: str
    title: str
    kind: str
    x: int
    y: int
    width: int
    in_cycle: bool


class Arrow(NamedTuple):
    source: Box
    target: Box
    kind: str
    in_cycle: bool

    @property
    def path(self) -> str:
        """An SVG path. Within a column it bows out on the right, and backwards it runs a little lower."""
        a, b = self.source, self.target
        if a.x == b.x:
            side, bow = a.x + a.width, min(34 + abs(a.y - b.y) // 6, _GAP - 10)
            return f"M{side},{a.y + 6} C{side + bow},{a.y + 10} {side + bow},{b.y - 10} {side},{b.y - 6}"
        start, end, drop = (a.x + a.width, b.x, 0) if a.x < b.x else (a.x, b.x + b.width, 8)
        middle = (start + end) // 2
        return f"M{start},{a.y + drop} C{middle},{a.y + 3 * drop} {middle},{b.y + 3 * drop} {end},{b.y + drop}"


class Figure(NamedTuple):
    boxes: Sequence[Box]
    arrows: Sequence[Arrow]

    @property
    def size(self) -> tuple[int, int]:
        return max(box.x + box.width for box in self.boxes) + _GAP, max(box.y for box in self.boxes) + _HEIGHT + _MARGIN

    @property
    def hubs(self) -> list[Box]:
        """The boxes with the most arrows, which give the figure its title."""
        return [
            box
            for box, _ in Counter(end for arrow in self.arrows for end in (arrow.source, arrow.target)).most_common(3)
        ]

    @property
    def has_cycle(self) -> bool:
        return any(arrow.in_cycle for arrow in self.arrows)


def figures(drawing: Drawing) -> list[Figure]:
    """Those with a cycle come first, then the largest. A skill without an edge is in none."""
    graph: networkx.DiGraph[_Node] = networkx.DiGraph((edge.source, _end(edge)) for edge in drawing.edges)
    parts = {node: number for number, part in enumerate(networkx.weakly_connected_components(graph)) for node in part}
    edges: dict[int, list[Edge]] = {}
    for edge in drawing.edges:
        edges.setdefault(parts[edge.source], []).append(edge)
    found = (_figure(drawing, own) for own in edges.values())
    return sorted(found, key=lambda figure: (not figure.has_cycle, -len(figure.boxes)))


def _end(edge: Edge) -> _Node:
    return edge.target or edge.name


def _figure(drawing: Drawing, edges: Sequence[Edge]) -> Figure:
    graph: networkx.DiGraph[_Node] = networkx.DiGraph((edge.source, _end(edge)) for edge in edges)
    circular = {edge.source for edge in edges if drawing.is_circular(edge)}
    boxes: dict[_Node, Box] = {}
    x = _MARGIN
    for column in networkx.bfs_layers(graph, list(_roots(graph))):
        # Each box lies level with the highest one that leads to it, or else in the next free row.
        level = {n: min((boxes[p].y for p in graph.predecessors(n) if p in boxes), default=0) for n in column}
        labels = {node: _label(drawing, node) for node in column}
        room, y = round(max(map(width, labels.values())) * _CHARACTER) + _PADDING, _MARGIN + _HEIGHT // 2 - _ROW
        for node in sorted(
            column,
            key=lambda node: (level[node], 0 if isinstance(node, str) else drawing.steps.get(node, 0), labels[node]),
        ):
            y = max(y + _ROW, level[node])
            if isinstance(node, str):
                title, kind = f"{node}, which does not exist", "missing"
            else:
                title, kind = f"{node.name}, {kind_of(node)} in {drawing.relative(node.path)}", kind_of(node)
            boxes[node] = Box(len(boxes), labels[node], title, kind, x, y, room, node in circular)
        x += room + _GAP
    arrows = [Arrow(boxes[edge.source], boxes[_end(edge)], edge.kind, drawing.is_circular(edge)) for edge in edges]
    return Figure(list(boxes.values()), sorted(arrows, key=lambda arrow: arrow.in_cycle))


def _roots(graph: "networkx.DiGraph[_Node]") -> Iterator[_Node]:
    """What nothing leads to. Of a ring that nothing leads to, the member with the most edges."""
    rings = networkx.condensation(graph)
    order = {node: number for number, node in enumerate(graph)}
    for ring in rings:
        if not rings.in_degree(ring):
            yield min(rings.nodes[ring]["members"], key=lambda node: (-graph.out_degree(node), order[node]))


def _label(drawing: Drawing, node: _Node) -> str:
    name = printable(node if isinstance(node, str) else node.name)
    name = f"{name[: _LONGEST_LABEL - 3]}..." if len(name) > _LONGEST_LABEL else name
    if isinstance(node, str):
        return f"{name} (missing)"
    if node.kind == "command":
        return f"/{name}"
    return f"{drawing.steps[node]}. {name}" if node in drawing.steps else name
