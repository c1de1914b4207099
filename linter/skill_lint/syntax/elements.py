"""The parts of a Markdown document. `depth` counts the list items and block quotes around a block."""

from typing import Literal, NamedTuple

from skill_lint.text.span import Span


class Heading(NamedTuple):
    """`text` is the rendered text. The span of a setext heading includes its underline."""

    level: int
    text: str
    anchor: str
    span: Span
    depth: int
    is_setext: bool


class Section(NamedTuple):
    """A heading outside any container, and all that follows it up to the next heading of its rank.

    Here a heading's `text` is cut at 500 characters.
    """

    heading: Heading
    body: Span
    parent: Heading | None


class Paragraph(NamedTuple):
    span: Span
    depth: int


class Fence(NamedTuple):
    """A fenced code block. `marker` is the opening run of backticks or tildes."""

    span: Span
    marker: Span
    info: str
    content: Span
    depth: int
    is_closed: bool

    @property
    def language(self) -> str:
        return "".join(self.info.split(maxsplit=1)[:1]).lower()


class ListItem(NamedTuple):
    """`number` is None for a bullet. The span includes nested blocks."""

    span: Span
    marker: Span
    number: int | None
    depth: int


class Row(NamedTuple):
    span: Span
    cells: tuple[str, ...]


class Table(NamedTuple):
    span: Span
    header: Row
    rows: tuple[Row, ...]


class Link(NamedTuple):
    """A link target. A reference link is found through its definition.

    `target` has Markdown's escapes and entities resolved, and is otherwise as written.
    `span` is the place of the target, and `whole` that of the entire link.
    """

    kind: Literal["inline", "image", "autolink", "definition", "html"]
    target: str
    label: str
    span: Span
    whole: Span
