"""Where one Markdown file speaks of gates: the ids that it uses, those that it garbles, and how many it counts."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.model.facts import Fact
from skill_lint.model.gates.ids import ID_OR_RANGE, NEAR_ID, expand
from skill_lint.model.gates.markdown import GATE_WORD, column_titles, is_about_gates
from skill_lint.model.roles import HARNESS_ROLES, Role
from skill_lint.syntax.cells import cell_ranges
from skill_lint.syntax.document import Document, span_at
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.text.words import word_list, word_pattern

_LINE = pattern(r"[^\r\n]+")
_JOINER = pattern(r"(?: ?\([^()]{0,80}\)|-ok| universal| domain)?[^\w.:|()]{1,12}(?:(?:and|or|plus) [*`]{0,2})?")
_AFTER_GATE = word_pattern(r"(?i)\bgates?(?: <gates.outcomes>)?[\s*`:(\[]{1,8}\Z")
_BEFORE_GATE = pattern(r"(?i)[*`)]{0,2} (?:quality )?gates?\b")
_GATES_LABEL = pattern(r"(?i)[\s>*+-]{0,12}(?:\w{1,20} ){0,2}gates?(?: \w{1,20})?\*{0,2}:")
_GARBLED = pattern(rf"(?:[,+:] {{0,2}}|\*\* )[*`]{{0,2}}(?P<id>{NEAR_ID})[*`]{{0,2}}(?= ?(?:[,+;|)\]]|\.(?!\w)|$)| \()")
_COUNT = word_pattern(
    r"(?i)(?P<lead>\b(?:all|through|the)\s(?:the\s)?)?\*{0,2}(?<![\w./#-])(?P<number>[0-9]{1,2}|<gates.numbers>)\*{0,2}\s"
    r"(?:(?P<kind>universal|domain)(?:-specific)?\s)?(?P<quality>quality\s)?gates\*{0,2}(?:\s{1,4}\((?P<list>[^()]{1,200})\))?"
)
_NUMBERED_THING = word_pattern(r"(?i)<gates.numbered-things>\s\Z")
_ONLY_IDS = pattern(r"(?i)(?:[^a-z0-9]|â€.|\b(?:universal|domain|specific|and|plus|gates)\b)*+")


class GateMention(NamedTuple):
    """An id or a range. It `is_certain` to be no summit or G-code if the words beside it say so."""

    ids: tuple[str, ...]
    span: Span
    is_certain: bool


class Count(NamedTuple):
    """A stated number of gates. `kind` is `universal`, `domain` or empty; `ids` are those listed right after it."""

    number: int
    span: Span
    kind: str
    ids: tuple[str, ...]


class Mentions(NamedTuple):
    uses: tuple[GateMention, ...]
    garbled: tuple[Span, ...]
    counts: tuple[Count, ...]


def _mentions(document: Document) -> Mentions:
    uses, garbled, text = list[GateMention](), list[Span](), document.text
    for line in _LINE.finditer(text, document.body.start):
        found = list(ID_OR_RANGE.finditer(text, *line.span()))
        if not found or span_at(document.comments, found[0].start()):
            continue
        span, is_list = Span(*line.span()), False
        cells = _gate_cells(document, span)
        is_labelled = bool(_GATES_LABEL.match(text, *span))
        is_near = bool(GATE_WORD.search(line[0])) or is_about_gates(document.section_at(span.start))
        for run in _runs(text, found):
            start, end = run[0].start(), run[-1].end()
            is_certain = (
                start in cells
                or (is_labelled and len(run) > 1)
                or any(each[0][0] == "U" for each in run[: len(run) - 1])
                or bool(_AFTER_GATE.search(text, max(start - 40, span.start), start) or _BEFORE_GATE.match(text, end))
            )
            is_list |= is_certain
            if is_certain or is_near:
                uses += [GateMention(ids, Span(*each.span()), is_certain) for each in run if (ids := expand(each))]
                garbled += [Span(*each.span()) for each in run if is_certain and not expand(each)]
        if is_list or is_labelled:
            near = _GARBLED.finditer(text, *span)
            garbled += [Span(*each.span("id")) for each in near if _is_garbled(each, found, is_labelled=is_labelled)]
    return Mentions(tuple(uses), tuple(garbled), tuple(_counts(document)))


def _is_garbled(near: re.Match[str], ids: list[re.Match[str]], *, is_labelled: bool) -> bool:
    is_beside_id = any(near.start() - 3 <= each.end() and each.start() <= near.end() + 3 for each in ids[:200])
    return not ID_OR_RANGE.fullmatch(near["id"]) and (is_labelled or is_beside_id)


def _runs(text: str, found: list[re.Match[str]]) -> list[list[re.Match[str]]]:
    """The ids of a line, in the lists that they form."""
    runs = [[found[0]]]
    for each in found[1:]:
        if _JOINER.fullmatch(text, runs[-1][-1].end(), each.start()):
            runs[-1].append(each)
        else:
            runs.append([each])
    return runs


def _gate_cells(document: Document, line: Span) -> set[int]:
    """Where the text starts in those cells of a table row whose column is about gates."""
    place = span_at(document.table_spans, line.end - 1) or span_at(document.table_spans, line.start)
    if not place:
        return set()
    table = document.tables[bisect_left(document.table_spans, place)]
    row = document.source.slice(line)
    columns = zip(cell_ranges(row), column_titles(table), strict=False)
    cells = (cell for cell, title in columns if GATE_WORD.search(title))
    return {line.start + end - len(row[start:end].lstrip(" \t*`")) for start, end in cells}


def _counts(document: Document) -> Iterator[Count]:
    text = document.text
    for found in _COUNT.finditer(text) if "gates" in text.lower() else ():
        start, written = found.start("number"), found["number"].lower()
        if _NUMBERED_THING.search(text, max(start - 12, 0), start) or span_at(document.verbatim, start):
            continue
        listed = found["list"] or ""
        ids = tuple(dict.fromkeys(name for each in ID_OR_RANGE.finditer(listed) for name in expand(each)))
        if not _ONLY_IDS.fullmatch(ID_OR_RANGE.sub("", listed)):
            ids = ()
        is_total = (found["lead"] or "").lower().startswith(("all", "through")) or (found["lead"] and found["quality"])
        if ids or found["kind"] or is_total:
            number = int(written) if written.isdigit() else word_list("gates.numbers", "en").index(written) + 2
            yield Count(number, Span(*found.span("number")), (found["kind"] or "").lower(), ids)


MENTIONS = Fact("gate-mentions", (*HARNESS_ROLES, Role.SCENARIOS), _mentions)
