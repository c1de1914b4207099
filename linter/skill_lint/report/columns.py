"""Lay text out in columns."""

from collections.abc import Container, Sequence

from skill_lint.text.terminal import printable, width

_WIDEST = 60


def columns(rows: Sequence[Sequence[str]], right: Container[int] = (), *, cramped: bool = False) -> list[str]:
    """Printable lines. `right` holds the columns that are aligned right.

    In a `cramped` table, a very long cell sticks out instead of widening its column.
    """
    cells = [[printable(cell) for cell in row] for row in rows]
    widest = (max(map(width, column)) for column in zip(*cells, strict=True))
    rooms = [min(room, _WIDEST) if cramped else room for room in widest]

    def padded(index: int, cell: str) -> str:
        padding = " " * (rooms[index] - width(cell))
        return padding + cell if index in right else cell + padding

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in cells]
