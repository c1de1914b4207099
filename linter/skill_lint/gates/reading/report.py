"""A report as sections and blocks of text."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from skill_lint.syntax.cells import cell_ranges
from skill_lint.syntax.document import Document, span_at
from skill_lint.syntax.elements import Section, Table
from skill_lint.syntax.markdown import parse_markdown
from skill_lint.text.patterns import pattern
from skill_lint.text.source import Source
from skill_lint.text.span import Span

LABEL_LEVEL = 7
_NOT_A_BREAK = pattern(r"[^\r\n]")
_BANNER = pattern(
    r"(?m)(?:^-{3,}[ \t]*\r?\n)?^[^#\r\n]{0,60}(?:LIMITATION NOTICE|THÔNG BÁO GIỚI HẠN).*(?:\n(?![ \t]*\r?$|#).*)*"
)
_QUOTED_NOTICE = pattern(r"(?im)^> (#{2,4})(?= [^\r\n]{0,40}(?:disclosure|disclaimer|limitation|công bố))")
_FIRST_SECTION = pattern(r"(?m)^##+ ")
_LABEL = pattern(
    r"(?m)^[ >]{0,8}(?:[^\w\s*_\[(-]{1,4} )?"
    r"(?:(\*\*|__)(?P<bold>[^*\r\n]{2,60}?)(?::\1|\1:|\1(?=[ \t]*\r?$))|(?P<plain>[^\W\d_][\w /&]{1,30}):(?!\S)"
    r"|[-=]{3} (?P<ruled>[^\r\n]{2,200}?) [-=]{3}(?=[ \t]*\r?$))[ \t]*"
)


class Part(NamedTuple):
    """A section. It starts with a heading, or with a label such as `**Sources:**`, whose level is `LABEL_LEVEL`."""

    title: str
    level: int
    heading: Span
    body: Span
    parent: "Part | None" = None

    @property
    def span(self) -> Span:
        return Span(self.heading.start, self.body.end)

    @property
    def is_label(self) -> bool:
        return self.level == LABEL_LEVEL

    def lineage(self) -> "Iterator[Part]":
        """This section, then each one around it."""
        part: Part | None = self
        while part:
            yield part
            part = part.parent


class ReportBlock(NamedTuple):
    """A paragraph, the text of a list item, or a row of `table`."""

    span: Span
    is_item: bool = False
    table: Table | None = None


class AgentReport:
    """`text` is the report as given. `document` has the same offsets, but no banner and no fence around it all."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.document = _parse(text)
        self.source = self.document.source

    def slice(self, span: Span) -> str:
        return self.source.slice(span)

    def line(self, span: Span) -> int:
        return self.source.line_of(span.start)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """Every section, in order. The title is none."""
        sections = self.document.sections
        is_labelled = len(sections) == 1 and sum(bool(label["bold"]) for label in _LABEL.finditer(self.text)) > 2
        titles = list(sections) if is_labelled and sections[0].heading.level == 1 else _titles(sections)
        by_heading: dict[object, Part] = {}
        for section in sections:
            if section not in titles:
                heading = section.heading
                parent = by_heading.get(section.parent)
                by_heading[heading] = Part(heading.text, heading.level, heading.span, section.body, parent)
        return tuple(sorted((*by_heading.values(), *self._labels(by_heading)), key=lambda part: part.heading))

    @cached_property
    def first_headed_part(self) -> Part | None:
        return next((part for part in self.parts if not part.is_label), None)

    @cached_property
    def blocks(self) -> tuple[ReportBlock, ...]:
        blocks = [
            ReportBlock(span, span_at(self.outer_items, span.start) is not None) for span, _ in self.document.paragraphs
        ]
        blocks += [ReportBlock(row.span, table=table) for table in self.document.tables for row in table.rows]
        return tuple(sorted(blocks, key=lambda block: block.span))

    @cached_property
    def outer_items(self) -> tuple[Span, ...]:
        """The list items that lie in no other."""
        return tuple(outermost(item.span for item in self.document.list_items))

    def blocks_in(self, span: Span) -> tuple[ReportBlock, ...]:
        first, last = (bisect_left(self.blocks, offset, key=lambda block: block.span.start) for offset in span)
        return self.blocks[first:last]

    def first_block_from(self, offset: int) -> ReportBlock:
        return self.blocks[bisect_left(self.blocks, offset, key=lambda block: block.span.start)]

    def parts_in(self, span: Span) -> tuple[Part, ...]:
        first, last = (bisect_left(self.parts, offset, key=lambda part: part.heading.start) for offset in span)
        return self.parts[first:last]

    def part_at(self, offset: int) -> Part | None:
        """The innermost section that holds `offset`."""
        index = bisect_left(self.parts, offset + 1, key=lambda part: part.heading.start)
        around = self.parts[index - 1].lineage() if index else ()
        return next((part for part in around if part.span.covers(offset)), None)

    def cells(self, row: Span) -> list[Span]:
        """The places of a row's cells, with their padding."""
        return [Span(*cell).shift(row.start) for cell in cell_ranges(self.source.slice(row))]

    def _labels(self, by_heading: dict[object, Part]) -> Iterator[Part]:
        """A label on a line of its own heads all up to the next such label. Any other heads its paragraph."""
        document = self.document
        starts = [*(section.heading.span.start for section in document.sections), len(self.text)]
        found = [label for block in self.blocks if not block.is_item and not block.table for label in self._in(block)]
        starts = sorted((*starts, *(heading.start for _, heading, rest in found if rest is None)))
        above: Part | None = None
        for title, heading, rest in found:
            section = document.section_at(heading.start)
            parent = by_heading.get(section.heading) if section else None
            if rest is None:
                above = Part(
                    title, LABEL_LEVEL, heading, Span(heading.end, starts[bisect_left(starts, heading.end)]), parent
                )
                yield above
            else:
                yield Part(
                    title, LABEL_LEVEL, heading, rest, above if above and above.span.covers(rest.start) else parent
                )

    def _in(self, block: ReportBlock) -> Iterator[tuple[str, Span, Span | None]]:
        text = self.source.text
        found = list(_LABEL.finditer(text, self.source.line_at(block.span.start).start, block.span.end))
        for label, end in zip(found, (*(later.start() for later in found[1:]), block.span.end), strict=False):
            is_alone = label.end() >= self.source.line_at(label.start()).end or label.end() == block.span.end
            rest = None if is_alone else Span(label.end(), end)
            yield (label["bold"] or label["plain"] or label["ruled"]).strip(), Span(*label.span()), rest


@lru_cache(maxsize=32)
def read_report(text: str) -> AgentReport:
    """Every gate reads the same text, so it is parsed once."""
    return AgentReport(text)


def outermost(spans: Iterable[Span]) -> Iterator[Span]:
    """Of spans in the order of the text, those that start inside no earlier one."""
    end = -1
    for span in spans:
        if span.start >= end:
            end = span.end
            yield span


def _parse(text: str) -> Document:
    first_section = _FIRST_SECTION.search(text)
    head = first_section.start() if first_section else len(text)
    text = _BANNER.sub(lambda banner: _blank(banner[0]), text[:head]) + text[head:]
    text = _QUOTED_NOTICE.sub(r"\1  ", text)
    document = parse_markdown(Source("", text))
    wrappers = [fence for fence in document.fences if fence.language in ("markdown", "md", "")]
    if document.headings or len(wrappers) != 1 or "#" not in document.source.slice(wrappers[0].content):
        return document
    start, end = wrappers[0].content
    return parse_markdown(Source("", _blank(text[:start]) + text[start:end] + _blank(text[end:])))


def _blank(text: str) -> str:
    return _NOT_A_BREAK.sub(" ", text)


def _titles(sections: tuple[Section, ...]) -> list[Section]:
    """The headings that name the report itself. A preface may bring a second one."""
    top = min((section.heading.level for section in sections), default=0)
    highest = [section for section in sections if section.heading.level == top]
    below = len(sections) - len(highest)
    if top == 1 and len(highest) == 2 and below > 3:
        return highest
    return highest if len(highest) == 1 and highest[0] == sections[0] and below > (0 if top == 1 else 2) else []
