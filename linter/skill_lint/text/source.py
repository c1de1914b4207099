"""A file's text, decoded so that edits can be written back without touching any other byte."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from skill_lint.text.credentials import masked
from skill_lint.text.limits import MAX_FILE_BYTES, MAX_LINE_CHARACTERS
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Position, Span

BOM = "\ufeff"
_LINE_BREAK = pattern(r"\r\n?|\n")
_USUAL_BYTES = b"\t\n\r" + bytes(range(0x20, 0x7F))
_ESCAPED_BYTES = pattern("[\udc80-\udcff]+")
# The longer marks are tried first, since that of UTF-32 starts with that of UTF-16.
_MARKED_ENCODINGS = {BOM.encode(name): name for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")}


def encoding_name(encoding: str) -> str:
    """As editors call it, without the byte order."""
    return encoding[:6].upper()


class Unreadable(NamedTuple):
    """Why a file has no usable text."""

    kind: Literal["unreadable", "binary", "limit"]
    reason: str


class Source:
    """The text of one file.

    `text` keeps the line endings and any byte order mark. Each byte that is not UTF-8 stands there
    as U+FFFD, and in `exact`, which has the same offsets, as a surrogate escape.
    """

    def __init__(self, path: str, exact: str, encoding: str = "utf-8", fault: Unreadable | None = None) -> None:
        self.path = path
        self.exact = exact
        self.text = exact
        self.encoding = encoding
        self.fault = fault

    @classmethod
    def decode(cls, path: str, content: bytes | Unreadable) -> "Source":
        if isinstance(content, Unreadable):
            return cls(path, "", fault=content)
        if len(content) > MAX_FILE_BYTES:
            return cls.decode(path, Unreadable("limit", f"it is larger than {MAX_FILE_BYTES >> 20} MiB"))
        encoding = _MARKED_ENCODINGS.get(content[:4]) or _MARKED_ENCODINGS.get(content[:2], "utf-8")
        try:
            source, has_bad_bytes = cls(path, content.decode(encoding), encoding), False
        except UnicodeDecodeError as error:
            if encoding != "utf-8":
                reason = f"it starts as {encoding_name(encoding)}, which byte {error.start + 1:,} is not"
                return cls.decode(path, Unreadable("binary", reason))
            source, has_bad_bytes = cls(path, content.decode(encoding, "surrogateescape")), True
        if b"\0" in content and source.text.count("\0") > 2 + len(source.text) // 200:
            return cls.decode(path, Unreadable("binary", "it is full of zero bytes, as binary data and UTF-16 are"))
        if has_bad_bytes:
            source.text = _ESCAPED_BYTES.sub(lambda run: "\ufffd" * len(run[0]), source.exact)
        return source

    def encode(self, exact: str) -> bytes:
        """The bytes for an edited copy of `exact`, in this file's encoding."""
        return exact.encode(self.encoding, "surrogateescape")

    @property
    def start(self) -> int:
        """The offset of the first character after any byte order mark."""
        return int(self.text.startswith(BOM))

    def bad_bytes(self) -> list[Span]:
        """Each run of bytes that are not UTF-8."""
        return [Span(*run.span()) for run in _ESCAPED_BYTES.finditer(self.exact)] if self.text != self.exact else []

    @cached_property
    def newline(self) -> str:
        """The file's own line ending, for text that a fix adds."""
        first = _LINE_BREAK.search(self.text)
        return first[0] if first else "\n"

    @cached_property
    def line_starts(self) -> list[int]:
        # As bytes, lines end only at CR and LF. The dot makes the last line one that has no ending.
        lines = (self.text.encode("ascii", "replace") + b".").splitlines(keepends=True)
        return [self.start, *accumulate(map(len, lines[:-1]))]

    @cached_property
    def unusual(self) -> str:
        """The characters other than printable ASCII, tabs and line ends, in order: quick to get and to search."""
        return self.text.encode("utf-8", "replace").translate(None, _USUAL_BYTES).decode("utf-8")

    @cached_property
    def masked(self) -> str:
        """The text for quoting: its credentials are hidden."""
        return masked(self.text)

    def has_overlong_line(self) -> bool:
        text = self.text
        return len(text) > MAX_LINE_CHARACTERS and any(
            len(line) > MAX_LINE_CHARACTERS for line in text.replace("\r", "\n").split("\n")
        )

    def slice(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def line_of(self, offset: int) -> int:
        return max(bisect_right(self.line_starts, offset), 1)

    def position(self, offset: int) -> Position:
        line = self.line_of(offset)
        return Position(line, max(offset - self.line_starts[line - 1], 0) + 1)

    def line(self, number: int, *, ending: bool = False) -> Span:
        """The span of a line, counted from 1; empty past the end of the file."""
        starts, size = self.line_starts, len(self.text)
        if number > len(starts):
            return Span(size, size)
        start = starts[number - 1]
        end = starts[number] if number < len(starts) else size
        return Span(start, end if ending else start + len(self.text[start:end].rstrip("\r\n")))

    def line_at(self, offset: int, *, ending: bool = False) -> Span:
        """The span of the line that holds `offset`."""
        return self.line(self.line_of(offset), ending=ending)
