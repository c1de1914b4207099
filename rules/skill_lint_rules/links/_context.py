"""Tell from what stands round a path whether it is only an example."""

import re

from skill_lint.api import Document, Span, pattern
from skill_lint.toolkit import folders, span_at, word_pattern

_LOOK_BACK = 300
_BLANK_LINE = pattern(r"\n[ \t]*+\r?\n")
_SLOT = pattern(r"(?:^|[:：|*#-]) ?(\[(?![xX]\])[^\W\d][^\[\]\n]{0,60}+\](?![(\[])|\{[^{}\n]{1,60}+\})", re.MULTILINE)
# One class comes first, which is searched for far faster than a choice.
_SENTENCE_END = pattern(
    r"[.!?;。！？\n](?:(?<=[.!?;])(?<!e\.g.)(?<!i\.e.)(?<!\bz.)(?<!z\. B.)(?<!z\.B.)[*_)]*\s|(?<=[。！？])"
    r"|(?<=\n)[ \t>]*(?:\r?\n|[-*+#|]|\d+[.)]\s))"
)
_EXAMPLE_WORDS = word_pattern(
    r"\b<examples.phrases>\b|\b<examples.labels>[*_]* ?:|[❌✅✓✗][^|]*+\Z|<examples.fragments>"
)
_EXAMPLE_HEADING = word_pattern(
    r"^\W*+(?:[\d.]+\s+)?(?:<examples.heading-qualifiers>\s+)?<examples.heading-nouns>\b(?!s?\s+<examples.real-things>)"
    r"|\b<examples.headings>\b"
)
_STAND_IN = word_pattern(
    r"(?:^|/)(?:path/to|<stand-ins.owners>[-_][\w-]+)(?:/|\.|$)|xxx|\b(?:yyy+|NNN+|XX)\b|YYYY|/[A-Z]{4,}+\.(?:py|sh|js|ts)$"
    r"|^[A-Z_]+_(?:DIR|ROOT|PATH)/|/[a-z]++[-_]?[NX](?:[-_][a-z]++[NY]?)?\.\w++$"
    r"|(?:^|/)<stand-ins.files>\d?\.\w+$|(?:^|[/_-])<stand-ins.named-things>[-_]name\b"
)
_STAND_IN_LABEL = word_pattern(r"(?i)\[<stand-ins.link-texts>\]\(<?\Z")

_TAG_LINE = pattern(r"^[ \t]*+<(/?)([A-Za-z][\w-]*+)(?: [^<>\n]{0,200}+)?>[ \t]*+\r?$", re.MULTILINE)
_TITLE = pattern(r"\s{0,20}+# ")
_SLOT_IN_TITLE = pattern(r"\{[^{}#/]{1,60}+\}|\[[^\[\]]{1,60}+\](?![(\[])")

_NOT_NEEDED = word_pattern(r"(?<![a-z])<mentions.not-needed>(?![a-z])")

_DATE = r"\d{4}-\d\d-\d\d(?![\w-])"
_DATED_ENTRY = pattern(
    rf"(?:[-*+] |\|(?:[^|]{{0,20}}+\|)?)[ *`\[]*+(?:{_DATE}|v?\d++\.\d++\.\d++[ *`\]]*+[|:：(—–-]|v[\d.]++\W++{_DATE})"
)
_DATED_HEADING = pattern(rf"#{{2,6}} [*\[]*+(?:{_DATE}|v\d++\.\d++\.\d|v?\d++\.[\d.]++[\W\dv]{{1,20}}?{_DATE})")
_ENTRY_LENGTH = 4000
_OPEN_QUOTE = pattern(r'(?:(?<![^\s(])"|[“„«「])\[?\w[^"“”«»「」]*+\Z')
_CLOSE_QUOTE = pattern(r'[)`][^"“”«»「」\n]{0,200}+["“”»」](?!\w)')


def sentence_before(text: str, offset: int) -> str:
    """The part of the sentence, list item or table row that comes before `offset`."""
    window = text[max(offset - _LOOK_BACK, 0) : offset]
    ends = [found.end() for found in _SENTENCE_END.finditer(window)]
    return window[ends[-1] :] if ends else window


def is_in_history(text: str, offset: int) -> bool:
    """Whether the row, the outermost list item or the section starts with a date or a release, as in a changelog."""
    lines = text[max(offset - _ENTRY_LENGTH, 0) : offset].split("\n")[::-1]
    entry = next((line for line in lines if line[:1].strip()), "")
    heading = next((line for line in lines if line.startswith("#")), "")
    return bool(_DATED_ENTRY.match(entry) or _DATED_HEADING.match(heading))


def is_in_quotation(text: str, span: Span) -> bool:
    """Whether words and a path stand together between quotation marks, as a sample of what to write."""
    before = text[max(span.start - _LOOK_BACK, 0) : span.start].rpartition("\n")[2]
    return bool(_OPEN_QUOTE.search(before) and _CLOSE_QUOTE.match(text, span.end))


def is_stand_in(path: str) -> bool:
    """Whether a path is the kind that people make up, such as `path/to/file.md`."""
    return _STAND_IN.search(path) is not None


def has_stand_in_label(text: str, target_start: int) -> bool:
    """Whether a link shows the syntax, as `![alt](shot.png)` does."""
    return _STAND_IN_LABEL.search(text, max(target_start - 20, 0), target_start) is not None


def has_example_words(sentence: str) -> bool:
    return _EXAMPLE_WORDS.search(sentence.lower()) is not None


def is_in_example_section(document: Document, offset: int) -> bool:
    section = document.section_at(offset)
    return (
        section is not None
        and section.heading.level > 1
        and bool(_EXAMPLE_HEADING.search(section.heading.text.lower()))
    )


def is_in_example_column(document: Document, offset: int) -> bool:
    table = span_at(document.table_spans, offset)
    if table is None:
        return False
    header, row = (document.source.line_at(at) for at in (table.start, offset))
    column = document.text.count("|", row.start, offset)
    titles = document.source.slice(header).lower().split("|", column + 1)[column : column + 1]
    return any(_EXAMPLE_HEADING.fullmatch(title.strip(" *").removesuffix("s")) for title in titles)


def is_in_form(document: Document, target: Span) -> bool:
    """Whether the paragraph, list or table round a link has slots to fill in, such as `[Garden name]`."""
    text, start = document.text, max(target.start - _LOOK_BACK, 0)
    for gap in _BLANK_LINE.finditer(text, start, target.start):
        start = gap.end()
    below = _BLANK_LINE.search(text, target.end, target.end + _LOOK_BACK)
    slots = _SLOT.finditer(text, start, below.start() if below else target.end + _LOOK_BACK)
    others = (document.verbatim, document.reference_links)
    return sum(not any(span_at(spans, slot.start(1)) for spans in others) for slot in slots) > 1


def embedded_pages(document: Document) -> list[Span]:
    """Pages that the agent is to write, shown without a fence: between tags, or under a later title with a slot."""
    text, opened = document.text, {}
    first = document.headings[0].span.start if document.headings else len(text)
    pages = [
        section.body
        for section in document.sections[1:]
        if section.heading.level == 1 and _SLOT_IN_TITLE.search(section.heading.text)
    ]
    for tag in _TAG_LINE.finditer(text) if "</" in text else ():
        # Such pages often nest fences wrongly, so a tag counts even where it parses as code.
        if not tag[1]:
            opened[tag[2]] = tag.end()
        elif (start := opened.pop(tag[2], None)) is not None:
            is_named = folders.holds_samples(tag[2].lower().replace("-", "_").rpartition("_")[2])
            if is_named or (first < start and _TITLE.match(text, start)):
                pages.append(Span(start, tag.start()))
    # Disjoint and in order, for `span_at`.
    outermost: list[Span] = []
    for page in sorted(pages):
        if outermost and page.start < outermost[-1].end:
            outermost[-1] = Span(outermost[-1].start, max(page.end, outermost[-1].end))
        else:
            outermost.append(page)
    return outermost


def is_not_needed(text: str, span: Span) -> bool:
    """Whether the sentence allows for the file's absence, or places it in the user's project."""
    after = text[span.end : span.end + 60].partition("\n")[0].partition(". ")[0]
    return _NOT_NEEDED.search(f"{sentence_before(text, span.start)} {after}".lower()) is not None
