"""Change a report's text. Repairs and damage both do."""

from collections.abc import Iterable

from skill_lint.gates.reading.report import AgentReport, Part
from skill_lint.text.changes import Change, changed
from skill_lint.text.span import Span


def edited(report: AgentReport, changes: Iterable[Change]) -> str:
    return changed(report.text, changes)


def as_block(report: AgentReport, text: str) -> str:
    """Text in the report's line endings, with one blank line after it."""
    return (text.replace("\r\n", "\n").strip("\n").rstrip() + "\n\n").replace("\n", report.source.newline)


def insertion(report: AgentReport, offset: int, text: str) -> Change:
    """Put a block at the start of a line or at the end of one, with blank lines around it."""
    before = report.text[max(offset - 4, 0) : offset].replace("\r\n", "\n")
    missing = 2 - min(len(before) - len(before.rstrip("\n")), 2) if before else 0
    block = as_block(report, text)
    if offset == len(report.text):
        block = block.removesuffix(report.source.newline)
    return Span(offset, offset), report.source.newline * missing + block


def emptied(report: AgentReport, part: Part) -> Change:
    return part.body, report.source.newline * (2 if part.is_label else 1)


def without_lines(report: AgentReport, span: Span) -> Change:
    last = report.source.line_at(max(span.end - 1, span.start), ending=True)
    return Span(report.source.line_at(span.start).start, last.end), ""


def heading_like(report: AgentReport, title: str) -> str:
    """A heading of the same rank as the report's own sections."""
    return f"{'#' * min((part.level for part in report.parts if not part.is_label), default=2)} {title}"
