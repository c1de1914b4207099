"""What breaks if something is removed, for the terminal."""

from collections.abc import Iterable, Iterator

import click

from skill_lint.model.graph.types import Edge
from skill_lint.model.graph.usage import Impact
from skill_lint.report.columns import columns
from skill_lint.text.terminal import printable
from skill_lint.text.wording import counted, quoted
from skill_lint.views.drawing import Drawing


def render_impact(drawing: Drawing, impact: Impact, name: str) -> str:
    removed = printable(quoted(name)) + (
        f" ({counted(len(impact.removed), 'file')})" if len(impact.removed) > 1 else ""
    )
    if not impact.direct:
        return f"Nothing here refers to {removed}.\n"
    title = f"Removing {removed} breaks {counted(len(impact.direct), 'reference')}:"
    lines = [click.style(title, bold=True), *_rows(drawing, impact.direct, with_target=len(impact.removed) > 1)]
    if impact.indirect:
        title = "These run or need one that breaks:"
        lines += ["", click.style(title, bold=True), *_rows(drawing, impact.indirect, with_target=True)]
    return "".join(f"{line}\n" for line in lines)


def _rows(drawing: Drawing, edges: Iterable[Edge], *, with_target: bool) -> Iterator[str]:
    rows = [
        (
            drawing.name(edge.source),
            f"{edge.kind}: {drawing.name(edge.target)}" if with_target and edge.target else edge.kind,
            "{path}:{line}:{column}".format_map(drawing.place(edge.path, edge.span)),
        )
        for edge in edges
    ]
    return (f"  {line}" for line in columns(rows, cramped=True))
