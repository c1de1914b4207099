"""ruamel.yaml's Python scanner, mended where it refuses white space that YAML allows."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ruamel.yaml.scanner import Scanner

_BREAKS = "\r\n\u2028\u2029"


class WhiteSpaceScanner(Scanner):
    """A tab may separate, end a line or stand in a value. It may not indent."""

    def scan_to_next_token(self) -> None:
        super().scan_to_next_token()
        while self._skip_tab(self.indent + 1):
            self.allow_simple_key = False
            super().scan_to_next_token()

    def scan_plain_spaces(self, indent: int, start_mark: Any) -> Any:
        blanks = self.reader.prefix(self._count_blanks())
        self.reader.forward(len(blanks))
        if self.reader.peek() not in _BREAKS:
            return [blanks] if blanks else []
        chunks = super().scan_plain_spaces(indent, start_mark)
        while chunks and self._skip_tab(0 if self.flow_level else indent) and self.reader.peek() in _BREAKS:
            more = super().scan_plain_spaces(indent, start_mark)
            chunks = more and [chunk for chunk in (*chunks, "\n", *more) if chunk != " "]
        return chunks

    def scan_block_scalar_indicators(self, start_mark: Any) -> Any:
        with self._tabs_as_spaces():
            return super().scan_block_scalar_indicators(start_mark)

    def scan_block_scalar_ignored_line(self, start_mark: Any) -> Any:
        with self._tabs_as_spaces():
            return super().scan_block_scalar_ignored_line(start_mark)

    def scan_tag(self) -> Any:
        with self._tabs_as_spaces():
            return super().scan_tag()

    def scan_block_scalar_indentation(self) -> Any:
        """The blank lines at the top of a block may be shorter than its text is indented."""
        breaks, widest, end = [], 0, self.reader.get_mark()
        while self.reader.peek() in f" {_BREAKS}":
            if line_break := self.scan_line_break():
                breaks.append(line_break)
                end = self.reader.get_mark()
            else:
                self.reader.forward()
                widest = max(widest, self.reader.column)
        return breaks, widest, end

    def _count_blanks(self) -> int:
        count = 0
        while self.reader.peek(count) in " \t":
            count += 1
        return count

    def _skip_tab(self, indent: int) -> bool:
        """Pass over a tab and the blanks after it, unless it stands where the line still needs spaces."""
        if self.reader.peek() != "\t":
            return False
        count = self._count_blanks()
        if self.reader.column < indent and self.reader.peek(count) not in f"#\0{_BREAKS}":
            return False
        self.reader.forward(count)
        return True

    @contextmanager
    def _tabs_as_spaces(self) -> Iterator[None]:
        peek = self.reader.peek
        self.reader.peek = lambda index=0: peek(index).replace("\t", " ")
        try:
            yield
        finally:
            del self.reader.peek
