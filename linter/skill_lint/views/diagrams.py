"""The graph as Mermaid and as DOT. Steps carry their numbers, and cycles and missing skills are red."""

from skill_lint.model.graph.types import Edge, Vertex
from skill_lint.text.patterns import pattern
from skill_lint.text.terminal import printable
from skill_lint.views.drawing import Drawing

_MARKUP = pattern(r"[^\w .,:()/@+-]")
_LOOSE = ("fallback", "mention", "link")


def _nodes(drawing: Drawing) -> dict[Vertex | str, tuple[str, str]]:
    """An id and a label for each skill, and for each name that is none. No id holds repository text."""
    labels: dict[Vertex | str, str] = {
        vertex: (f"{drawing.steps[vertex]}. " if vertex in drawing.steps else "") + drawing.label(vertex)
        for vertex in drawing.vertices
        if vertex not in drawing.loners
    }
    labels |= {edge.name: f"{edge.name} (missing)" for edge in drawing.edges if not edge.target}
    return {node: (f"n{number}", printable(label)) for number, (node, label) in enumerate(labels.items())}


def _caption(drawing: Drawing, edge: Edge) -> str:
    return f"{edge.kind}, cycle" if drawing.is_circular(edge) else edge.kind


def render_mermaid(drawing: Drawing) -> str:
    nodes, lines = _nodes(drawing), []
    for node, (node_id, label) in nodes.items():
        # Mermaid reads `1. x` as a Markdown list.
        text = _MARKUP.sub(lambda found: f"#{ord(found[0])};", label.replace(". ", ": ", node in drawing.steps))
        lines.append(f'{node_id}["{text}"]')
    for edge in drawing.edges:
        arrow = "-.->" if edge.kind in _LOOSE else "-->"
        lines.append(f"{nodes[edge.source][0]} {arrow}|{_caption(drawing, edge)}| {nodes[edge.target or edge.name][0]}")
    lines += [f"style {node_id} stroke:red" for node, (node_id, _) in nodes.items() if isinstance(node, str)]
    if circular := [str(number) for number, edge in enumerate(drawing.edges) if drawing.is_circular(edge)]:
        lines.append(f"linkStyle {','.join(circular)} stroke:red")
    if drawing.loners:
        lines.append(f"%% {drawing.about_loners}")
    return "flowchart LR\n" + "".join(f"  {line}\n" for line in lines)


def render_dot(drawing: Drawing) -> str:
    nodes, lines = _nodes(drawing), ["rankdir=LR", "node [shape=box]"]
    for node, (node_id, label) in nodes.items():
        text = label.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        lines.append(f'{node_id} [label="{text}"{", color=red" if isinstance(node, str) else ""}]')
    for edge in drawing.edges:
        style = ", color=red" if drawing.is_circular(edge) else ", style=dashed" if edge.kind in _LOOSE else ""
        ends = f"{nodes[edge.source][0]} -> {nodes[edge.target or edge.name][0]}"
        lines.append(f'{ends} [label="{_caption(drawing, edge)}"{style}]')
    note = f"  // {drawing.about_loners}\n" if drawing.loners else ""
    return "digraph skills {\n" + "".join(f"  {line};\n" for line in lines) + note + "}\n"
