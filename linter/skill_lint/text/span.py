"""Places in text."""

from collections.abc import Callable
from functools import partial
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
# For the parsers' inner loops: this takes all the fields as one tuple, and skips the Python code of the constructor.
new_span: Callable[[tuple[int, int]], Span] = partial(tuple.__new__, Span)
