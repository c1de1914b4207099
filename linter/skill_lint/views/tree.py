"""The graph as a tree for the terminal."""

from collections import deque
from collections.abc import Iterator, Sequence
from math import inf

import click

from skill_lint.model.graph.types import Edge, Vertex
from skill_lint.text.terminal import printable
from skill_lint.text.wording import counted
from skill_lint.views.drawing import Drawing

# A longer chain goes on as a new tree, so that the output stays in proportion to the graph.
_DEEPEST = 12
_BRANCHES = {True: ("├── ", "└── ", "│   "), False: ("|-- ", "`-- ", "|   ")}


def render_tree(drawing: Drawing, *, is_unicode: bool) -> str:
    lines = [*_Tree(drawing, is_unicode).lines()]
    if drawing.loners:
        lines += [*([""] if lines else ()), drawing.about_loners]
    lines += _orders(drawing)
    if drawing.cycles:
        lines += ["", click.style(f"{counted(len(drawing.cycles), 'cycle')}:", fg="red", bold=True)]
        lines += [f"  {printable(' -> '.join(cycle.names))}" for cycle in drawing.cycles]
    return "".join(f"{line}\n" for line in lines)


def _orders(drawing: Drawing) -> Iterator[str]:
    for folder, order in drawing.orders:
        title = "Load order" if folder is None else f"Execution order of {printable(drawing.relative(folder))}"
        title = title.removesuffix(" of .")
        if order.cycle:
            yield from ("", f"{click.style(title + ':', bold=True)} none, because of a cycle")
        elif order.steps:
            yield from ("", click.style(f"{title}:", bold=True))
            yield from (f"  {number}. {printable(drawing.label(step))}" for number, step in enumerate(order.steps, 1))


def _nests(edge: Edge) -> bool:
    return edge.kind not in ("mention", "link") or edge.source.harness is not None


class _Tree:
    """Each skill's edges are shown once, as near to a root as can be. A mention or a link is not nested."""

    def __init__(self, drawing: Drawing, is_unicode: bool) -> None:
        self._drawing = drawing
        self._branches = _BRANCHES[is_unicode]
        self._children: dict[Vertex, dict[Vertex | str, list[Edge]]] = {}
        for edge in sorted(drawing.edges, key=lambda e: drawing.steps.get(e.target, inf) if e.target else inf):
            self._children.setdefault(edge.source, {}).setdefault(edge.target or edge.name, []).append(edge)
        self._parents: dict[Vertex, Vertex | None] = {}

    def lines(self) -> Iterator[str]:
        edges = [edge for edge in self._drawing.edges if edge.target is not edge.source]
        targets = {edge.target for edge in edges if _nests(edge)}
        hidden = self._drawing.loners | {edge.target for edge in edges if edge.target not in self._children}
        for vertex in sorted(self._drawing.vertices, key=lambda v: v in targets and not v.member.is_orchestrator):
            if vertex not in self._parents and vertex not in hidden:
                self._claim(vertex)
                roots = deque([vertex])
                while roots:
                    root = roots.popleft()
                    yield click.style(printable(self._drawing.label(root)), bold=True)
                    yield from self._below(root, "", roots)

    def _claim(self, root: Vertex) -> None:
        self._parents[root] = None
        found = [root]
        for vertex in found:
            for child, edges in self._children.get(vertex, {}).items():
                if isinstance(child, Vertex) and child not in self._parents and any(map(_nests, edges)):
                    self._parents[child] = vertex
                    found.append(child)

    def _below(self, vertex: Vertex, indent: str, roots: deque[Vertex]) -> Iterator[str]:
        children = self._children.get(vertex, {})
        middle, last, bar = self._branches
        for number, (child, edges) in enumerate(children.items(), 1):
            line = indent + (last if number == len(children) else middle) + self._describe(child, edges)
            if isinstance(child, str) or child not in self._children or not any(map(_nests, edges)):
                yield line
            elif self._parents[child] is not vertex:
                yield f"{line} ..."
            elif len(indent) // len(bar) + 1 >= _DEEPEST:
                roots.append(child)
                yield f"{line} ..."
            else:
                yield line
                yield from self._below(child, indent + (" " * len(bar) if number == len(children) else bar), roots)

    def _describe(self, child: Vertex | str, edges: Sequence[Edge]) -> str:
        name = printable(child if isinstance(child, str) else self._drawing.label(child))
        mark = "missing" if isinstance(child, str) else "cycle" if any(map(self._drawing.is_circular, edges)) else ""
        kinds = click.style(f"({', '.join(sorted(edge.kind for edge in edges))})", dim=True)
        return f"{name} {kinds}" + (click.style(f" [{mark}]", fg="red", bold=True) if mark else "")
