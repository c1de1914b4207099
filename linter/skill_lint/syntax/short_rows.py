"""A parser fills each short row of a table to the table's width, which costs rows times columns."""

from collections.abc import Callable
from itertools import accumulate

from skill_lint.syntax.document import blanked
from skill_lint.syntax.outline import Outline
from skill_lint.text.limits import MAX_OMITTED_CELLS
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span

# From the first bar of a delimiter row to a blank line, a heading or a bullet.
_TABLE_BODY = pattern(r"\|[ \t:]*+-.*+(?:\n(?!(?:#{1,6}|[-*+]) [^ |\n])[ \t]*+[^ \t\n].*+)*+")


def omits_too_many_cells(body: str, parse: Callable[[str], Outline]) -> bool:
    if "|" not in body or _omitted_cells(body) <= MAX_OMITTED_CELLS:
        return False
    # Without its bars the text has no table, and so is cheap to parse for its code blocks.
    fences = parse(body.replace("|", "!")).fences
    return _omitted_cells(blanked(body, (Span(start, end - 1) for start, end, _, _ in fences))) > MAX_OMITTED_CELLS


def _omitted_cells(body: str) -> int:
    omitted = 0
    for table in _TABLE_BODY.findall(body):
        rows = table.split("\n")
        widths = (row.count("|") if "-" in row and not row.strip("|-:> \t") else 0 for row in rows)
        omitted += max(sum(accumulate(widths, max)) - table.count("|"), 0)
    return omitted
