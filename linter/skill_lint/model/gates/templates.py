"""Read a skill's output template, and its table of English and Vietnamese labels."""

import re
from typing import Literal, NamedTuple

from skill_lint.model.facts import Fact
from skill_lint.model.gates.vocabulary import heading_words
from skill_lint.model.roles import HARNESS_ROLES
from skill_lint.syntax.document import Document
from skill_lint.syntax.elements import Section
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span

_OUTPUT = pattern(r"(?:final )?(?:outputs?|(?:output|report|deliverable) (?:format|template|structure|schema)\b.*)")
_FENCE_LANGUAGES = ("", "markdown", "md", "text", "txt", "plaintext")
_HEADING = pattern(r"(?m)^[ \t]{0,12}(?P<marks>#{1,6})[ \t]+(?P<title>[^\r\n]{1,300})")
_BANNER = pattern(r"(?m)^[ \t]{0,12}(?:-{3}|={3})[ \t](?P<title>[^\r\n]{1,200}?)[ \t](?:-{3}|={3})[ \t]*\r?$")
_NUMBERED = pattern(r"(?m)^[0-9]{1,2}[.)][ \t]+\*\*(?P<title>[^*\r\n]{1,200})\*\*(?: \(optional\))?")
_LABEL = pattern(r"(?m)^(?:\*\*)?(?P<title>[^\s:*\[{|>\"-][^:*\[{|\r\n]{1,60})(?:\*\*)?:")
_OPTIONAL = pattern(r"(?i)[(\[](?:optional|if |only |when |where )")


class TemplateSection(NamedTuple):
    """`body` is the place of the text that stands in for the content."""

    title: str
    span: Span
    body: Span
    is_optional: bool


class Template(NamedTuple):
    """The top-level sections in order, without the report's `title`.

    `style` is `headings` where the template is Markdown, `list` where a numbered list names the sections,
    and `labels` where it is plain text with lines such as `Verdict: ...`.
    """

    path: str
    style: Literal["headings", "list", "labels"]
    title: str
    sections: tuple[TemplateSection, ...]

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(section.title for section in self.sections)


def _own_template(document: Document) -> Template | None:
    named = [section for section in document.sections if _OUTPUT.fullmatch(heading_words(section.heading.text))]
    # "Output Format" says more than a bare "Outputs".
    named.sort(key=lambda section: " " not in heading_words(section.heading.text))
    return next(filter(None, (_in_section(document, section) for section in named[:8])), None)


def _in_section(document: Document, section: Section) -> Template | None:
    blocks = [fence.content for fence in document.fences if fence.language in _FENCE_LANGUAGES]
    blocks += [Span(document.source.line_at(span.start).start, span.end) for span in document.indented_code]
    blocks = sorted(block for block in blocks if section.body.covers(block.start))
    inner = [each.heading for each in document.sections if section.body.covers(each.heading.span.start)]
    candidates = [
        *(_from_headings(document, _heading_lines(document, block), block.end) for block in blocks),
        _from_headings(document, [(each.level, each.text, each.span) for each in inner], section.body.end, least=3),
        *(_from_lines(document, line, block, "labels") for line in (_BANNER, _LABEL) for block in blocks),
        None if blocks else _from_lines(document, _NUMBERED, section.body, "list"),
    ]
    return next(filter(None, candidates), None)


def _heading_lines(document: Document, block: Span) -> list[tuple[int, str, Span]]:
    lines = _HEADING.finditer(document.text, *block)
    return [(len(line["marks"]), line["title"].strip("# \t"), Span(line.start("marks"), line.end())) for line in lines]


def _from_headings(
    document: Document, headings: list[tuple[int, str, Span]], end: int, least: int = 2
) -> Template | None:
    levels = [level for level, _, _ in headings]
    top, title = min(levels, default=0), ""
    # A title may be given twice, once in each language.
    count = levels.count(top)
    if count < min(len(levels), 3) and levels[:count] == [top] * count and (count == 1 or top == 1):
        title, top = headings[0][1], min(levels[count:])
    found = [(text, span) for level, text, span in headings if level == top]
    return Template(document.path, "headings", title, _sections(document, found, end)) if len(found) >= least else None


def _from_lines(
    document: Document, line: re.Pattern[str], block: Span, style: Literal["list", "labels"]
) -> Template | None:
    found = [(each["title"].strip(" :"), Span(*each.span())) for each in line.finditer(document.text, *block)]
    return Template(document.path, style, "", _sections(document, found, block.end)) if len(found) > 1 else None


def _sections(document: Document, found: list[tuple[str, Span]], end: int) -> tuple[TemplateSection, ...]:
    ends = [*(span.start for _, span in found[1:]), end]
    return tuple(
        TemplateSection(title, span, Span(span.end, stop), bool(_OPTIONAL.search(document.text, *span)))
        for (title, span), stop in zip(found, ends, strict=True)
    )


def _whole_file(document: Document) -> Template | None:
    headings = [(each.heading.level, each.heading.text, each.heading.span) for each in document.sections]
    fenced = (_from_headings(document, _heading_lines(document, f.content), f.content.end) for f in document.fences)
    return _from_headings(document, headings, document.body.end) or next(filter(None, fenced), None)


def label_table(document: Document) -> dict[str, str]:
    """English labels, with their Vietnamese."""
    labels: dict[str, str] = {}
    for table in document.tables:
        header = [heading_words(cell) for cell in table.header.cells]
        english = next((i for i, cell in enumerate(header) if cell == "en" or "english" in cell), None)
        other = next((i for i, cell in enumerate(header) if cell == "vi" or "viet" in cell or " vi" in cell), None)
        if english is not None and other is not None:
            rows = (row.cells for row in table.rows if len(row.cells) > max(english, other))
            labels |= {cells[english].strip("*` "): cells[other].strip("*` ") for cells in rows}
    return labels


OWN_TEMPLATE = Fact("output-template", HARNESS_ROLES, _own_template)
TEMPLATE_FILE = Fact("template-file", (), _whole_file)
