"""Lay text out in columns."""

from collections.abc import Container, Sequence

from skill_lint.text.terminal import printable, width

_WIDEST = 60


def columns(rows: Sequence[Sequence[str]], right: Container[int] = ()) -> list[str]:
    """Printable lines. `right` holds the columns that are aligned right. A very long cell does not widen the rest."""
    cells = [[printable(cell) for cell in row] for row in rows]
    rooms = [min(max(map(width, column)), _WIDEST) for column in zip(*cells, strict=True)]

    def padded(index: int, cell: str) -> str:
        padding = " " * (rooms[index] - width(cell))
        return padding + cell if index in right else cell + padding

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in cells]
