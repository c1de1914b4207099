"""The tables and lists of a page, with the name that each entry leads with."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.api import Document, Fact, Heading, Role, Span, pattern
from skill_lint.toolkit import span_at, word_pattern
from skill_lint_rules.pages._records import is_of_the_past
from skill_lint_rules.pages._trees import Drawn, drawn_trees

# After any marker, number or emoji, and before any arguments.
_LEAD = pattern(
    r"[^\w`*\[/@$]{0,9}+(?P<marks>[`*\[]{0,5}+[/@$]?)(?P<name>[A-Za-z0-9][\w.:/-]{0,99}+)(?!(?<=/)\*\.)"
    r"(?:(?: [-<\[\"$][^`]{0,99}+)?[`*\]]|\s*+$| +[-–—:]|(?<=[a-z]:) )"
)
CODE_NAME = pattern(r" {0,80}+`/?[\w:-]++` *+")
TARGET = pattern(r"\]\(([^\s()#]++)")
_LABEL = pattern(r"(?m)^([^\s#|][^\r\n]{0,80}(?::|\*\*))\s*+[-*+]?\Z")
_SERIES = word_pattern(
    r"(?im)^(?:[-*] )?(?P<label>\*\*(?:<counts.skills>|<counts.commands>|<counts.agents>):?\*\*)(?::| [-–—])?"
    r"(?P<names>(?: `/?[\w:-]++`(?:,| ·)?){2,}+)\.?\r?$"
)
_RUN = pattern(r"[^`\r\n]{2,80}?[:：|–—*] *+(?P<names>(?:`/?[\w:-]++`[,、· ]*+)++)\.? *+\|? *+$")
_LAST_VERSION = pattern(r" [(`]?v([0-9]++\.[0-9]++\.[0-9]++)[)`]?$")
_LINE = pattern(r"[^\r\n]*+")
_KIND = word_pattern(r"(?i)[ *]*+<counts.singulars>(?: name)?[ *]*+")
_VERSION = word_pattern(r"(?i)[ *]*+<pages.version>[ *]*+")
_TREE_NAME = pattern(r"\w[\w.-]*+")
_SHELVES = ("skills/", "commands/", "agents/", "plugins/")
_HAS_LETTER = pattern(r"[^\W\d]")
_MODELS = ("opus", "sonnet", "haiku", "fable", "inherit")


class Mention(NamedTuple):
    """An entry. `marks` open its name, as a backtick and a slash do. `model` is a cell that holds only a model.

    `version` is its cell in a column of versions, or ends its heading.
    """

    name: str
    marks: str
    target: str
    span: Span
    model: str = ""
    version: str = ""

    @property
    def form(self) -> tuple[str, str]:
        """How it is written: its marks, and any plugin before its name."""
        return self.marks, self.name.rpartition(":")[0]


class Block(NamedTuple):
    """`titles` are the headings above it, and any line that leads into it."""

    titles: tuple[str, ...]
    mentions: list[Mention]
    size: int


def _blocks(document: Document) -> list[Block]:
    if is_of_the_past(document):
        return []
    return sorted(
        (*_tables(document), *_lists(document), *_headings(document), *_trees(document), *_series(document)),
        key=lambda block: block.mentions[0].span,
    )


def _tables(document: Document) -> Iterator[Block]:
    for table in document.tables:
        mentions = []
        titled = next((at for at, cell in enumerate(table.header.cells) if _KIND.fullmatch(cell)), 0)
        column = titled + _has_names_after(titled, [row.cells for row in table.rows])
        versions = [at for at, cell in enumerate(table.header.cells) if _VERSION.fullmatch(cell)]
        for row in table.rows:
            cells = [cell.strip() for cell in row.cells[column:] if _HAS_LETTER.search(cell)]
            models = [model for cell in cells if (model := cell.strip("`*").lower()) in _MODELS]
            if cells and (mention := _mention(cells[0], row.span)):
                version = "".join(cell for at, cell in enumerate(row.cells) if [at] == versions).strip("`* v")
                model = models[0] if len(models) == 1 and column == titled else ""
                mentions.append(mention._replace(model=model, version=version))
        if mentions:
            yield Block(_titles(document, table.span), mentions, len(table.rows))
        yield from _by_category(document, [row.span for row in table.rows])


def _has_names_after(column: int, rows: list[tuple[str, ...]]) -> bool:
    """Whether a column holds titles, and the next one names each thing once, in code."""
    pairs = (cells[column : column + 2] for cells in rows if len(cells) > column + 1)
    names = {name for title, name in pairs if CODE_NAME.fullmatch(name) and not _LEAD.match(title)}
    return len(names) > 0.8 * len(rows)


def _lists(document: Document) -> Iterator[Block]:
    """The items of one depth, with no heading, paragraph or outer item between them."""
    breaks = [heading.span.start for heading in document.headings]
    breaks = sorted(breaks + [paragraph.span.start for paragraph in document.paragraphs if not paragraph.depth])
    groups: dict[tuple[int, ...], list[int]] = {}
    latest: dict[int, int] = {}
    for item in document.list_items:
        latest[item.depth] = item.span.start
        group = item.depth, latest.get(item.depth - 1, 0), bisect_left(breaks, item.span.start)
        groups.setdefault(group, []).append(item.marker.end)
    for starts in groups.values():
        lines = [line for start in starts if (line := _LINE.match(document.text, start))]
        found = (_mention(line[0], Span(line.end() - len(line[0].lstrip()), line.end())) for line in lines)
        if mentions := list(filter(None, found)):
            yield Block(_titles(document, Span(*lines[0].span())), mentions, len(lines))
        yield from _by_category(document, [Span(*line.span()) for line in lines])


def _by_category(document: Document, rows: list[Span]) -> Iterator[Block]:
    """Rows that each give a label and a run of names. Where names recur, the rows tell what uses what."""
    runs = [run for row in rows if (run := _RUN.match(document.text, *row))]
    mentions = [mention for run in runs for mention in _of_run(document, run)]
    if len(runs) > max(1, len(rows) / 2) and len({each.name for each in mentions}) == len(mentions) > 2 * len(runs):
        yield Block(_titles(document, rows[0]), mentions, len(mentions))


def _of_run(document: Document, run: re.Match[str]) -> list[Mention]:
    names = CODE_NAME.finditer(document.text, *run.span("names"))
    return list(filter(None, (_mention(name[0], Span(*name.span())) for name in names)))


def _headings(document: Document) -> Iterator[Block]:
    """The headings under one parent, where each thing has a section."""
    siblings: dict[Heading, list[Heading]] = {}
    for section in document.sections:
        if section.parent and section.parent.level > 1:
            siblings.setdefault(section.parent, []).append(section.heading)
    for parent, headings in siblings.items():
        found = (_of_heading(document.source.slice(each.span).lstrip("# "), each.span) for each in headings)
        if mentions := list(filter(None, found)):
            yield Block((parent.text,), mentions, len(headings))


def _of_heading(title: str, span: Span) -> Mention | None:
    version = _LAST_VERSION.search(title)
    mention = _mention(title[: version.start()] if version else title, span)
    return mention._replace(version=version[1]) if mention and version else mention


def _trees(document: Document) -> Iterator[Block]:
    """What a drawn tree shows directly in a folder such as `skills/`. One that says `...` there shows a sample."""
    for tree in drawn_trees(document):
        shelves: dict[tuple[str, ...], list[Drawn]] = {}
        for line in tree:
            if line.parts and line.names[-2].endswith(_SHELVES):
                shelves.setdefault(line.names[:-1], []).append(line)
        for own in shelves.values():
            names = [line.parts[-1].rstrip("/").removesuffix(".md").lower() for line in own]
            if all(map(_TREE_NAME.fullmatch, names)):
                mentions = [Mention(name, "─", "", line.with_remark) for name, line in zip(names, own, strict=True)]
                fence = span_at(document.verbatim, own[0].span.start) or own[0].span
                yield Block(_titles(document, fence), mentions, len(own))


def _series(document: Document) -> Iterator[Block]:
    """Names in code on one line, after a label such as "Skills:"."""
    for line in _SERIES.finditer(document.text, document.body.start):
        if not span_at(document.verbatim, line.start()) and (mentions := _of_run(document, line)):
            yield Block((*_titles(document, Span(*line.span())), line["label"]), mentions, len(mentions))


def _mention(text: str, span: Span) -> Mention | None:
    lead = _LEAD.match(text)
    target = TARGET.search(text) if lead and "[" in lead["marks"] else None
    name = lead["name"].rstrip(":/").removesuffix(".md").lower() if lead else ""
    if target is None and text.lstrip(" *").startswith("["):
        target = TARGET.search(text)
    if not (lead or target):
        return None
    return Mention(name, lead["marks"] if lead else "[", target[1] if target else "", span)


def _titles(document: Document, span: Span) -> tuple[str, ...]:
    label = _LABEL.search(document.text, max(span.start - 100, 0), span.start)
    return (*reversed(headings_at(document, span.start)), *(label.groups() if label else ()))


def headings_at(document: Document, offset: int) -> tuple[str, ...]:
    """That of the section and then its parent's, but not the page's title."""
    section = document.section_at(offset)
    return tuple(each.text for each in (section.heading, section.parent) if each and each.level > 1) if section else ()


def _fences(document: Document) -> list[Span]:
    return [fence.span for fence in document.fences]


BLOCKS = Fact("pages/blocks", (Role.PAGE, Role.MEMORY), _blocks)
FENCES = Fact("pages/fences", BLOCKS.roles, _fences)
