"""Convert between offsets in a file and the positions that a client counts in."""

from lsprotocol import types
from pygls.workspace import PositionCodec

from skill_lint.text.source import Source
from skill_lint.text.span import Span


class PositionMapper:
    """Most editors hide a byte order mark; it takes up a column only where the client `shows_mark`."""

    def __init__(self, source: Source, codec: PositionCodec, *, shows_mark: bool = False) -> None:
        self._source = source
        self._codec = codec
        self.first_offset = 0 if shows_mark else source.start

    def position(self, offset: int) -> types.Position:
        line = self._source.line_of(offset)
        return types.Position(
            line - 1, self._codec.client_num_units(self._source.text[self._line(line).start : offset])
        )

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(max(span)))

    def offset(self, position: types.Position) -> int:
        """A position past the end of a line means that end."""
        (offset, end), units = self._line(position.line + 1), position.character
        while offset < end and units > 0:
            units -= self._codec.client_num_units(self._source.text[offset])
            offset += 1
        return offset

    def _line(self, number: int) -> Span:
        start, end = self._source.line(number)
        return Span(self.first_offset if number == 1 else start, end)
