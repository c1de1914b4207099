"""What a Markdown parser has to deliver: where things are. The document is built from this alone."""

from typing import Literal

LinkKind = Literal["inline", "image", "autolink", "reference"]


class Outline:
    """Offsets into the text that the parser was given, each list in document order.

    A block starts at its first character inside its container, and may end in white space.
    `depth` counts the list items and block quotes around it.
    """

    def __init__(self) -> None:
        self.headings: list[tuple[int, int, int, int, str]] = []  # start, end, depth, level, rendered text
        self.paragraphs: list[tuple[int, int, int]] = []  # start, end, depth
        self.fences: list[tuple[int, int, int, bool]] = []  # start, end, depth, is closed
        self.items: list[tuple[int, int, int]] = []  # start of the marker, end, depth
        self.tables: list[list[int]] = []  # the start of each row, header first
        self.indented_code: list[tuple[int, int]] = []
        self.code_spans: list[tuple[int, int]] = []
        self.html: list[tuple[int, int]] = []
        self.links: list[tuple[int, int, LinkKind]] = []
        self.definitions: list[int] = []  # the opening bracket of each link definition


class TooDeepError(Exception):
    """The text nests deeper than the limit."""
