"""Find lines that are written as table rows, and that no table holds."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from skill_lint.api import Document, Edit, Fix, Span, pattern, safe_fix
from skill_lint.toolkit import span_at, split_cells
from skill_lint_rules._fences import is_garbled

_PIPE_LINES = pattern(r"\n[ \t>]*+(\|[^\n]*+(?:\n[ \t>]*+\|[^\n]*+)*+)")
_ROW = pattern(r"\|[^\r\n]*+")
_BLANK_LINES = pattern(r"[ \t\r]*+\n((?:[ \t>]*+\r?\n)++)[ \t>]*+")
_DELIMITER = pattern(r"\|(?:[ \t]*+:?-++:?[ \t]*+(?:\||$))++")
_DRAWING = pattern(r"[|\s^vV+*/\\<>=_.:-]*+")


class Rows(NamedTuple):
    """Stray rows. `gaps` are the blank lines among them, and those that part them from the `table` above."""

    lines: list[Span]
    gaps: list[Span]
    table: Span | None

    @property
    def span(self) -> Span:
        return Span(self.lines[0].start, self.lines[-1].end)


def is_delimiter(row: str) -> bool:
    return _DELIMITER.fullmatch(row) is not None


def width(document: Document, row: Span) -> int:
    return len(split_cells(document.source.slice(row)))


def header_width(document: Document, table: Span) -> int:
    return len(split_cells(document.source.slice(table).splitlines()[0]))


@lru_cache(maxsize=1)
def stray_rows(document: Document) -> tuple[Rows, ...]:
    groups: list[Rows] = []
    for lines in _runs(document):
        text, start = document.text, lines[0].start
        if groups and (gap := _BLANK_LINES.fullmatch(text, groups[-1].span.end, start)):
            groups[-1].lines.extend(lines)
            groups[-1].gaps.append(Span(*gap.span(1)))
            continue
        end = start
        while end and text[end - 1] in " \t\r\n>":
            end -= 1
        table = span_at(document.table_spans, end - 1)
        gap = _BLANK_LINES.fullmatch(text, table.end, start) if table else None
        if table and gap and _continues(document, table, lines):
            groups.append(Rows(lines, [Span(*gap.span(1))], table))
        else:
            groups.append(Rows(lines, [], None))
    return tuple(groups)


def _continues(document: Document, table: Span, lines: list[Span]) -> bool:
    """Rows that are much narrower, or that have a delimiter row of their own, are another table."""
    has_delimiter = any(is_delimiter(document.source.slice(line)) for line in lines)
    return not has_delimiter and abs(header_width(document, table) - width(document, lines[0])) <= 1


def _runs(document: Document) -> Iterator[list[Span]]:
    text, fences = document.text, None
    for run in _PIPE_LINES.finditer(text, max(document.body.start - 1, 0)):
        start, last = run.start(1), run.start(1) + len(run[1].rstrip()) - 1
        if span_at(document.table_spans, start) or span_at(document.table_spans, last):
            continue
        fences = fences or [fence.span for fence in document.fences]
        if span_at(fences, start) or is_garbled(document, start):
            continue
        if span_at(document.verbatim, start) or span_at(document.html, start):
            continue
        lines = [Span(row.start(), row.start() + len(row[0].rstrip())) for row in _ROW.finditer(text, *run.span(1))]
        first = document.source.slice(lines[0])
        is_drawing = _DRAWING.fullmatch(run[1]) and not (len(lines) == 1 and is_delimiter(first))
        if first.endswith("|") and width(document, lines[0]) > 1 and not is_drawing:
            yield lines


def rejoin(document: Document, rows: Rows, columns: int, model: int) -> Fix | None:
    """Remove the gaps, if the rows fit the header and are indented like the line that holds the offset `model`."""
    source = document.source

    def prefix(offset: int) -> str:
        line = source.slice(source.line_at(offset))
        return line[: len(line) - len(line.lstrip(" \t>"))]

    indent = prefix(model)
    if any(width(document, line) > columns or prefix(line.start) != indent for line in rows.lines):
        return None
    edits = [Edit(gap, "") for gap in rows.gaps]
    below = source.line(source.line_of(rows.span.end) + 1)
    following = source.slice(below).strip(" \t>")
    if following and not following.strip("-="):
        return None  # an underline makes these rows a heading, which another rule mends first
    if following and not following.startswith("#"):
        # Text that clings to the last row would become a row itself.
        edits.append(Edit(Span(below.start, below.start), indent.rstrip() + source.newline))
    return safe_fix("Rejoin the table", *edits)
