"""Split a table row into its cells."""

from skill_lint.text.patterns import pattern

_PIPE = pattern(r"(?<!\\)\|")


def cell_ranges(row: str) -> list[tuple[int, int]]:
    """Where each cell lies in `row`, padding included."""
    pipes = [found.start() for found in _PIPE.finditer(row)]
    ranges = list(zip([0, *(pipe + 1 for pipe in pipes)], [*pipes, len(row)], strict=True))
    if pipes and not row[pipes[-1] + 1 :].strip():
        ranges.pop()
    if pipes and not row[: pipes[0]].strip():
        ranges.pop(0)
    return ranges


def split_cells(row: str) -> tuple[str, ...]:
    """The Markdown of each cell of a row, trimmed."""
    return tuple(row[start:end].strip() for start, end in cell_ranges(row))
