"""Places in text."""

from typing import NamedTuple


class Span(NamedTuple):
    """Code-point offsets into a file's text; `end` is exclusive."""

    start: int
    end: int

    def covers(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def shift(self, distance: int) -> "Span":
        return Span(self.start + distance, self.end + distance)


class Position(NamedTuple):
    """A line and a column, both counted from 1, in code points."""

    line: int
    column: int


FILE_START = Span(0, 0)
