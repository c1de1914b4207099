"""The list items, table rows and numbered lines in which a report may name a source."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill_lint.gates.reading.report import AgentReport, Part, ReportBlock, outermost
from skill_lint.gates.reading.tiers import TIER, tier_in, tier_of
from skill_lint.gates.words import URL, has_phrase, is_phrase, words
from skill_lint.syntax.document import span_at
from skill_lint.syntax.elements import ListItem
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.text.words import word_list, word_pattern

_OWN_LABEL = word_pattern(
    r"[\s*_]{0,4}(?:\\?\[(?!T[1-4]\])\^?([A-Za-z]{0,3}-?\d{1,4})\\?\]|\[\^([\w-]{1,40})\]"
    r"|(?i:<reports.source>) (\d{1,3})[.:)*]+ |([A-SU-Z]\d{1,3})[.:)*]+ )[*:]{0,3}"
)
_LABEL_CELL = pattern(r"[\W_]{0,4}([A-Za-z]{0,3}-?\d{1,4})[\W_]{0,4}")
_LABELLED_LINE = pattern(r"(?m)^[ >]{0,8}\[(?:\^[\w-]{1,40}|[A-Za-z]{0,3}\d{1,4})\]:?[ \t]+\S[^\r\n]*")
_LINE = pattern(r"\S[^\r\n]*")
_OWN_TIER = word_pattern(r"(?im)^(?:[-*+] )?[*_]{0,2}(?:<reports.tier>)[*_]{0,2}:")
_NAMED = word_pattern(r"(?i)(?:\b(?:<reports.source>)[*_]{0,2}:|←)[*_ ]*([^←\r\n]{3,})")
_HEADING_NUMBER = word_pattern(r"(?:(?i:<reports.source>) )?\[?(\d{1,3})[\].:)] ")
_DATED = pattern(r".{1,200}?\([12]\d{3}\)\. ")
_BULLETS = "•●▪"
# The header is read again for each row.
_LONGEST_HEADER = 200


class SourceEntry(NamedTuple):
    """`name` is the source as the entry gives it, and `label` what a citation calls it.

    A tier belongs at `tier_place`: in the tier's own cell, or else at the end of the text.
    """

    span: Span
    text: str
    name: str
    label: str | None
    tier: int | None
    tier_place: Span
    part: Part | None


def entries_in(report: AgentReport, span: Span) -> list[SourceEntry]:
    headed = list(_headed(report, span))
    taken = [entry.span for entry in headed]
    listed = [entry for entry in _listed(report, span) if not span_at(taken, entry.span.start)]
    return [*headed, *listed] or _in_paragraphs(report, span)


def _headed(report: AgentReport, span: Span) -> Iterator[SourceEntry]:
    """A source may have a subheading of its own, above details such as `Tier: 2`."""
    parts = [part for part in report.parts_in(span) if not part.is_label]
    around = {part.parent for part in parts}
    found = [part for part in parts if part not in around and len(_OWN_TIER.findall(report.slice(part.body))) == 1]
    for part in found:
        text, number = report.slice(part.span).rstrip(), _HEADING_NUMBER.match(part.title)
        end, label = part.span.start + len(text), number and number[1]
        name = part.title[number.end() if number else 0 :]
        yield SourceEntry(Span(part.span.start, end), text, name, label, tier_in(text), Span(end, end), part.parent)


def _in_paragraphs(report: AgentReport, span: Span) -> list[SourceEntry]:
    """Where there is no list, lines that have a bullet, a number, a tier, an address or a year stand in for one."""
    found = []
    for line in (line for block in report.blocks_in(span) for line in _LINE.finditer(report.source.text, *block.span)):
        text = line[0].rstrip()
        if text[0] in _BULLETS or _OWN_LABEL.match(text) or tier_in(text) or URL.search(text) or _DATED.match(text):
            end = line.start() + len(text)
            found.append(_entry(report, Span(line.start(), end), text.lstrip(f"{_BULLETS} "), end))
    return found if len(found) > 1 else []


def _listed(report: AgentReport, span: Span) -> Iterator[SourceEntry]:
    for block in report.blocks_in(span):
        if block.table:
            yield _row(report, block)
    yield from _items(report, _items_in(report, span), None)
    for line in _LABELLED_LINE.finditer(report.source.text, *span):
        if not span_at(report.outer_items, line.end() - 1) and not span_at(report.document.verbatim, line.start()):
            yield _entry(report, Span(*line.span()), line[0].lstrip(" >"), line.end())


def footnotes(report: AgentReport) -> Iterator[SourceEntry]:
    for line in _LABELLED_LINE.finditer(report.source.text):
        if line[0].startswith("[^") and not span_at(report.document.verbatim, line.start()):
            yield _entry(report, Span(*line.span()), line[0], line.end())


def key_of(text: str) -> str:
    """What stands before the colon of `Key: value`, or nothing."""
    key, colon, _ = text[:60].partition(":")
    return key if colon else ""


def _items_in(report: AgentReport, span: Span) -> list[ListItem]:
    items = report.document.list_items
    first, last = (bisect_left(items, offset, key=lambda item: item.span.start) for offset in span)
    outer = set(outermost(item.span for item in items[first:last]))
    return [item for item in items[first:last] if item.span in outer]


def _items(report: AgentReport, items: Sequence[ListItem], tier: int | None) -> Iterator[SourceEntry]:
    """A nested list gives the details of one source, unless its parent only names a group of them."""
    number, previous_end = 0, 0
    for item in items:
        # Markdown counts on from the first number, so a list may be written 1, 1, 1.
        follows = previous_end > 0 and not report.text[previous_end : item.span.start].strip()
        number = max(item.number or 0, number + 1 if follows else 0)
        previous_end = item.span.end
        content = Span(item.marker.end, item.span.end)
        children = _items_in(report, content)
        own = report.slice(Span(content.start, children[0].span.start if children else content.end)).rstrip()
        if children and _is_group(own, [report.slice(child.span) for child in children]):
            yield from _items(report, children, tier_in(own) or tier)
            continue
        entry = _entry(report, item.span, report.slice(content).strip(), content.start + len(own), own)
        label = entry.label or (None if item.number is None else str(number))
        yield entry._replace(label=label, tier=tier if entry.tier is None else entry.tier)


def _is_group(own: str, children: Sequence[str]) -> bool:
    own = own.strip()
    is_label = own.rstrip("*_").endswith(":") or (own.startswith("**") and own.endswith("**") and own.count("**") == 2)
    has_details = any(
        is_phrase(key_of(child), word_list("detail-words")) or not words(URL.sub("", TIER.sub("", child)))
        for child in children
    )
    return is_label and not has_details and not _OWN_LABEL.match(own)


def _entry(report: AgentReport, span: Span, text: str, end: int, own: str = "") -> SourceEntry:
    label = _OWN_LABEL.match(text)
    named = _NAMED.findall(text)
    name = named[-1] if named else (own.strip() or text)[label.end() if label else 0 :]
    own_label = next(filter(None, label.groups())).lower() if label else None
    return SourceEntry(span, text, name.strip(), own_label, tier_in(text), Span(end, end), report.part_at(span.start))


def _row(report: AgentReport, block: ReportBlock) -> SourceEntry:
    assert block.table
    places = report.cells(block.span)
    cells = [report.slice(place).strip() for place in places] or [""]
    headers = [header[:_LONGEST_HEADER] for header in block.table.header.cells[: len(cells)]]
    columns = range(min(len(headers), len(places)))
    last = places[-1] if places else block.span
    end = last.start + len(report.slice(last).rstrip())
    is_numbered = "[" in cells[0] or is_phrase(headers[0], ("", *word_list("reports.number-headers")))
    numbered = _LABEL_CELL.fullmatch(cells[0]) if is_numbered else None
    tier_column = next((index for index in columns if _is_tier_header(headers[index])), None)
    others = [index for index in columns if index != tier_column and not (numbered and index == 0)]
    naming = (index for word in word_list("source-words") for index in others if has_phrase(headers[index], [word]))
    name_column = next(naming, None)
    name = " — ".join(cells[index] for index in others) if name_column is None else cells[name_column]
    entry = _entry(report, block.span, " | ".join(cells), end, name)
    own = _OWN_LABEL.match(name)
    label = numbered[1].lower() if numbered else next(filter(None, own.groups())).lower() if own else None
    entry = entry._replace(name=name[own.end() if own else 0 :].strip(), label=label)
    if tier_column is None:
        return entry
    tier = tier_of(cells[tier_column])
    return entry._replace(tier=tier_in(name) if tier is None else tier, tier_place=places[tier_column])


def _is_tier_header(header: str) -> bool:
    is_qualified = has_phrase(header, (*word_list("headings.evidence"), *word_list("headings.sources")))
    tier_words = word_list("tier-words")
    return has_phrase(header, tier_words if is_qualified else ["tier"]) or is_phrase(header, (*tier_words, "level"))
