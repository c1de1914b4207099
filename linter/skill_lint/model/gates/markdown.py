"""The gates that one Markdown file defines, in tables, headings and lists."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from skill_lint.model.facts import Fact
from skill_lint.model.gates.ids import DASH, ID
from skill_lint.model.gates.vocabulary import heading_words
from skill_lint.model.roles import HARNESS_ROLES
from skill_lint.syntax.cells import split_cells
from skill_lint.syntax.document import Document, blanked
from skill_lint.syntax.elements import Section, Table
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.text.words import word_pattern

GateSource = Literal["table", "heading", "list", "prose", "registry", "frontmatter", "gates-file", "mention"]
GATE_WORD = word_pattern(r"(?i)\b<gates.gate>\b")
_GATES_HEADING = pattern(r"(?:\w+ ){0,3}(?:gates|quality (?:gate|check(?:s|list)|criteria))\b.*|cổng .*")
_LABELLED = (
    rf"[^\w\r\n]{{0,8}}(?:(?:\w{{1,20}} )?[Gg]ate:? )?(?P<id>{ID})(?![\w]|{DASH}[UG0-9]|[*`]{{0,2}} ?[,/+&])"
    r"[*`]{0,2}(?P<mark>[ \t]{0,4}(?:[:.(]|[-–—] |â€.))?[*` \t]{0,8}(?P<text>[^\r\n]*)"
)
_STARTS_WITH_ID = pattern(rf"(?:[0-9.]{{1,6}} )?{_LABELLED}")
_ID_LINE = pattern(rf"(?m)^[ \t]{{0,8}}(?:(?:[-*+]|[0-9]{{1,3}}[.)]) (?:\[[ xX]\] )?)?(?![#|]){_LABELLED}")
_PIPE_LINE = pattern(r"(?m)^[^\r\n|]*+\|[^\r\n]*")
INLINE_GATE = pattern(
    r"(?im)^[ \t>*-]{0,12}(?:\w{1,20} )?gate(?: \([^()\r\n]{0,40}\))?\*{0,2}:\*{0,2}(?P<text>[^\r\n]+)"
)
_BOX = pattern(r"\A\[[ xX]\] ")


class WrittenGate(NamedTuple):
    """A gate in prose has an empty `id`. `group` tells apart the tables, lists and headings of one file."""

    id: str
    text: str
    path: str
    span: Span
    source: GateSource
    group: str = ""


def _gates(document: Document) -> tuple[WrittenGate, ...]:
    """Those with ids; failing that, those in prose."""
    text = blanked(document.text, sorted((Span(0, document.body.start), *code_blocks(document), *document.comments)))
    found = [*_in_tables(document, text), *_in_headings(document), *_in_lines(document, text)]
    return tuple(sorted(found, key=lambda gate: gate.span) or _in_prose(document, text))


def checklist(document: Document, within: Span) -> list[str]:
    """The words of each item with a box."""
    spans = (Span(item.marker.end, item.span.end) for item in document.list_items if within.covers(item.span.start))
    items = (" ".join(document.source.slice(span).split()) for span in spans)
    return [_BOX.sub("", item) for item in items if _BOX.match(item)]


def code_blocks(document: Document) -> list[Span]:
    return sorted((*(fence.span for fence in document.fences), *document.indented_code))


def is_about_gates(section: Section | None) -> bool:
    headings = (section.heading, section.parent) if section else ()
    return any(heading and GATE_WORD.search(heading.text) for heading in headings)


def column_titles(table: Table) -> tuple[str, ...]:
    """Cut short, since they are read again for each row."""
    return tuple(title[:100] for title in table.header.cells[:32])


def _in_tables(document: Document, text: str) -> Iterator[WrittenGate]:
    """Read by line, since rows that a blank line cuts off from their table still declare gates."""
    headers = {table.header.span.end: column_titles(table) for table in document.tables}
    header: tuple[str, ...] = ()
    for line in _PIPE_LINE.finditer(text):
        row = line[0].rstrip()
        if line.start() + len(row) in headers:
            header = headers[line.start() + len(row)]
            continue
        cells = split_cells(row)
        column = int(len(cells) > 2 and cells[0].isdigit())
        found = _STARTS_WITH_ID.match(cells[column]) if cells and (header or row.lstrip()[0] == "|") else None
        section = document.section_at(line.start())
        if found and (is_about_gates(section) or GATE_WORD.search(" ".join(header[: column + 1]))):
            start = line.start() + row.index(found["id"])
            said = ": ".join(filter(None, (found["text"].strip("*) "), *cells[column + 1 : column + 2])))
            is_recap = section and any(word in section.heading.text.lower() for word in ("summary", "checklist"))
            group = "|".join(header) + (str(section.body.start) if section and is_recap else "")
            yield WrittenGate(found["id"], said, document.path, Span(start, start + len(found["id"])), "table", group)


def _in_headings(document: Document) -> Iterator[WrittenGate]:
    for section in document.sections:
        found = _STARTS_WITH_ID.match(section.heading.text)
        if found and (found["id"][0] == "U" or is_about_gates(section)):
            start = max(document.text.find(found["id"], *section.heading.span), section.heading.span.start)
            said = found["text"].removesuffix(")") if "(" in (found["mark"] or "") else found["text"]
            span, group = Span(start, start + len(found["id"])), str(section.parent and section.parent.span.start)
            yield WrittenGate(found["id"], said, document.path, span, "heading", group)


def _in_lines(document: Document, text: str) -> Iterator[WrittenGate]:
    for found in _ID_LINE.finditer(text):
        section = document.section_at(found.start("id"))
        is_label = found["mark"] or text.startswith("**", found.end("id"))
        if section and is_label and found["text"].strip() and (is_about_gates(section) or "ate" in found[0][:20]):
            said, group = found["text"].strip(), str(section.body.start)
            yield WrittenGate(found["id"], said, document.path, Span(*found.span("id")), "list", group)


def _in_prose(document: Document, text: str) -> list[WrittenGate]:
    def gate(span: Span, group: str) -> WrittenGate:
        return WrittenGate(
            "", _BOX.sub("", " ".join(document.source.slice(span).split())), document.path, span, "prose", group
        )

    sections = [each for each in document.sections if _GATES_HEADING.fullmatch(heading_words(each.heading.text))]
    for section in sorted(sections, key=lambda each: each.heading.level)[:8]:
        # Gates files and scenarios name these gates by their place, so what counts as one must never change.
        kinds = {
            "heading": [
                Span(each.heading.span.start + each.heading.level, each.heading.span.end)
                for each in document.sections
                if each.parent == section.heading
            ],
            "list": [Span(item.marker.end, item.span.end) for item in document.list_items if not item.depth],
            "table": [row.span for table in document.tables for row in table.rows],
            "text": [*(paragraph.span for paragraph in document.paragraphs), *(f.content for f in document.fences)],
        }
        for group, spans in kinds.items():
            if inside := [gate(span, group) for span in spans if section.body.covers(span.start)]:
                return inside
    return [gate(Span(*found.span("text")), "text") for found in INLINE_GATE.finditer(text)]


GATES = Fact("gates", HARNESS_ROLES, _gates)
