"""A parsed Markdown file. All spans are offsets into `source.text`."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from skill_lint.syntax import links
from skill_lint.syntax.cells import split_cells
from skill_lint.syntax.elements import Fence, Heading, Link, ListItem, Paragraph, Row, Section, Table
from skill_lint.syntax.frontmatter import Frontmatter
from skill_lint.syntax.outline import Outline
from skill_lint.syntax.slugs import Slugger
from skill_lint.text.patterns import pattern
from skill_lint.text.source import Source
from skill_lint.text.span import Span, new_span

_REST_OF_LINE = pattern(r"[ \t]*([^\r\n]*)(?:\r\n?|\n)?")
_FENCE_OPENING = pattern(r"(`+|~+)([^\r\n]*)(?:\r\n?|\n)?")
_ITEM_MARKER = pattern(r"([0-9]+)[.)]|.")
_LONGEST_HEADING = 500


class Document:
    """Each collection is in document order, and is built from the outline when it is first asked for."""

    def __init__(self, source: Source, frontmatter: Frontmatter | None, outline: Callable[[], Outline]) -> None:
        self.source = source
        self.frontmatter = frontmatter
        self.text = source.text
        self.body = Span(frontmatter.span.end if frontmatter else source.start, len(source.text))
        self._make_outline = outline

    @cached_property
    def _outline(self) -> Outline:
        return self._make_outline()

    @property
    def path(self) -> str:
        return self.source.path

    def _span(self, start: int, end: int) -> Span:
        """Move an outline range into the file, and drop its trailing white space."""
        base = self.body.start
        return new_span((base + start, base + start + len(self.text[base + start : base + end].rstrip(" \t\r\n"))))

    def _rest_of_line(self, offset: int) -> tuple[Span, int]:
        """The trimmed text from `offset` to the end of its line, and the start of the next line."""
        found = _REST_OF_LINE.match(self.text, offset)
        assert found
        return Span(found.start(1), found.start(1) + len(found[1].rstrip(" \t"))), found.end()

    @cached_property
    def headings(self) -> tuple[Heading, ...]:
        slugger, headings = Slugger(), []
        for start, end, depth, level, rendered in self._outline.headings:
            span, text = self._span(start, end), rendered.strip()
            is_setext = self.text[span.end - 1] in "-=" and self._rest_of_line(span.start)[0].end < span.end
            headings.append(Heading(level, text.replace("\n", " "), slugger.anchor(text), span, depth, is_setext))
        return tuple(headings)

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        sections: list[Section] = []
        open_sections: list[int] = []
        for heading in (_shortened(heading) for heading in self.headings if not heading.depth):
            while open_sections and sections[open_sections[-1]].heading.level >= heading.level:
                ended = sections[index := open_sections.pop()]
                sections[index] = Section(ended.heading, Span(ended.body.start, heading.span.start), ended.parent)
            parent = sections[open_sections[-1]].heading if open_sections else None
            open_sections.append(len(sections))
            sections.append(Section(heading, Span(self._rest_of_line(heading.span.end)[1], self.body.end), parent))
        return tuple(sections)

    @cached_property
    def paragraphs(self) -> tuple[Paragraph, ...]:
        """The text of list items counts too."""
        return tuple([Paragraph(self._span(start, end), depth) for start, end, depth in self._outline.paragraphs])

    @cached_property
    def fences(self) -> tuple[Fence, ...]:
        places = self._outline.fences
        return tuple([self._fence(self._span(start, end), depth, is_closed) for start, end, depth, is_closed in places])

    def _fence(self, span: Span, depth: int, is_closed: int) -> Fence:
        opening = _FENCE_OPENING.search(self.text, span.start)
        assert opening
        content_end = span.end
        if is_closed:
            content_end = max(self.text.rfind("\n", *span), self.text.rfind("\r", *span)) + 1
        content = new_span((min(opening.end(), content_end), content_end))
        return Fence(span, new_span(opening.span(1)), opening[2].strip(" \t"), content, depth, bool(is_closed))

    @cached_property
    def list_items(self) -> tuple[ListItem, ...]:
        items = []
        for start, end, depth in self._outline.items:
            span = self._span(start, end)
            marker = _ITEM_MARKER.match(self.text, span.start)
            assert marker
            items.append(ListItem(span, Span(*marker.span()), int(marker[1]) if marker[1] else None, depth))
        return tuple(items)

    @cached_property
    def table_spans(self) -> tuple[Span, ...]:
        """Where the tables are, without the cost of splitting their cells."""
        spans = []
        for rows in self._outline.tables:
            header, after_header = self._rest_of_line(self.body.start + rows[0])
            last = self.body.start + rows[-1] if len(rows) > 1 else after_header
            spans.append(Span(header.start, self._rest_of_line(last)[0].end))
        return tuple(spans)

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        tables = []
        for span, starts in zip(self.table_spans, self._outline.tables, strict=True):
            lines = (self._rest_of_line(self.body.start + start)[0] for start in starts)
            header, *rows = (Row(line, split_cells(self.source.slice(line))) for line in lines)
            tables.append(Table(span, header, tuple(rows)))
        return tuple(tables)

    @cached_property
    def code_spans(self) -> tuple[Span, ...]:
        """Inline code, with its backticks."""
        base = self.body.start
        return tuple([new_span((base + start, base + end)) for start, end in self._outline.code_spans])

    @cached_property
    def indented_code(self) -> tuple[Span, ...]:
        spans = (self._span(start, end) for start, end in self._outline.indented_code)
        return tuple(Span(self._rest_of_line(span.start)[0].start, span.end) for span in spans)

    @cached_property
    def html(self) -> tuple[Span, ...]:
        """HTML blocks and inline tags, comments included."""
        spans = (self._span(start, end) for start, end in self._outline.html)
        return tuple(Span(self._rest_of_line(span.start)[0].start, span.end) for span in spans)

    @cached_property
    def comments(self) -> tuple[Span, ...]:
        return tuple(Span(*found.span()) for span in self.html for found in links.COMMENT.finditer(self.text, *span))

    @cached_property
    def _attributes(self) -> list[Link]:
        return [attribute for span in self.html for attribute in links.html_attributes(self.text, span)]

    @cached_property
    def links(self) -> tuple[Link, ...]:
        found = [attribute for attribute in self._attributes if attribute.label in ("href", "src")]
        found += [links.definition(self.text, self.body.start + start) for start in self._outline.definitions]
        for start, end, kind in self._outline.links:
            if kind == "autolink":
                found.append(links.autolink(self.text, self._span(start, end)))
            elif kind != "reference":
                found.append(links.inline_link(self.text, self._span(start, end), is_image=kind == "image"))
        return tuple(sorted(found, key=lambda link: link.span))

    @cached_property
    def reference_links(self) -> tuple[Span, ...]:
        """Links such as `[text][label]` whose label is defined."""
        return tuple(self._span(start, end) for start, end, kind in self._outline.links if kind == "reference")

    @cached_property
    def html_anchors(self) -> tuple[str, ...]:
        return tuple(attribute.target for attribute in self._attributes if attribute.label in ("id", "name"))

    @cached_property
    def verbatim(self) -> tuple[Span, ...]:
        """All code and comments."""
        fences = (fence.span for fence in self.fences)
        return tuple(sorted((*fences, *self.indented_code, *self.code_spans, *self.comments)))

    @cached_property
    def prose(self) -> str:
        """The text with spaces in place of frontmatter, code and comments, so offsets still hold."""
        return blanked(self.text, (Span(0, self.body.start), *self.verbatim))

    def section_at(self, offset: int) -> Section | None:
        """The innermost section that holds `offset`."""
        index = bisect_right(self.sections, offset, key=lambda section: section.heading.span.start)
        return self.sections[index - 1] if index else None


def _shortened(heading: Heading) -> Heading:
    """Rules read a section's heading again for each thing below it."""
    return heading._replace(text=heading.text[:_LONGEST_HEADING]) if len(heading.text) > _LONGEST_HEADING else heading


def span_at(spans: Sequence[Span], offset: int) -> Span | None:
    """The one of the sorted, separate `spans` that holds `offset`."""
    index = bisect_right(spans, (offset + 1, 0))
    return spans[index - 1] if index and offset < spans[index - 1].end else None


def blanked(text: str, spans: Iterable[Span]) -> str:
    """`text` with spaces in place of the sorted `spans`."""
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        if start >= done:
            pieces += (text[done:start], " " * (end - start))
            done = end
    return "".join((*pieces, text[done:]))
