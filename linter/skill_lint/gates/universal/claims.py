"""U6: each claim in the analysis and the conclusion cites a listed source, or is marked as judgment."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from skill_lint.gates.language import detect_language
from skill_lint.gates.notices import label
from skill_lint.gates.reading.citations import BRACKETED, Citations, is_attribution
from skill_lint.gates.reading.edits import edited, insertion
from skill_lint.gates.reading.entries import key_of
from skill_lint.gates.reading.labels import labels_in
from skill_lint.gates.reading.report import Part, ReportBlock, outermost, read_report
from skill_lint.gates.reading.roles import is_about, role_of_title
from skill_lint.gates.types import Judgement
from skill_lint.gates.universal.case import GateInput
from skill_lint.gates.words import URL, folded, has_phrase, is_phrase, lowered, words
from skill_lint.syntax.document import span_at
from skill_lint.text.changes import Change
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.text.user_patterns import find_user_pattern
from skill_lint.text.wording import counted, quoted
from skill_lint.text.words import word_list

# A citation may follow the full stop.
_SENTENCE_END = pattern(
    r"(?<!\bal)(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.!?]((?: ?\[[^\[\]]{1,60}\]){0,9}+)\s+(?=[^\sa-z\d(])"
)
_SAID_TO_BE_JUDGMENT = pattern(
    r"(?i)\b(?:(?:analyst|agent|expert|professional|my|our)(?:['’]s)? (?:judge?ment|opinion)|theo (?:nhận định|ý kiến))"
)
_LABEL_LINE = pattern(r"\A\*\*[^*\r\n]{2,60}\*\*[ \t]*\r?\n")
_LONGEST_VERDICT = 12
# Vietnamese puts a space between syllables.
_WORDS_PER_SYLLABLE = 0.7


class ReportClaim(NamedTuple):
    """A marker for it belongs at `end`."""

    span: Span
    end: int
    is_supported: bool


def judge(case: GateInput) -> Judgement:
    parts = _parts(case)
    if not parts:
        return Judgement("unchecked", "The report has no analysis or conclusion in which to look for claims.")
    claims = _claims(case)
    loose = [claim for claim in claims if not claim.is_supported]
    if not claims:
        return case.passed("The analysis and the conclusion make no claim that needs a source.", parts[0].heading)
    total = counted(len(claims), "claim")
    if not loose:
        return case.passed(f"{total}, each cited or marked as judgment.", claims[0].span)
    text = case.report.slice(loose[0].span)
    unlisted = "".join(f" It cites [{name}], which is not listed." for name in labels_in(text)[:1])
    count = f"{len(loose)} of {total} {'has' if len(loose) == 1 else 'have'}"
    message = f"{count} no listed source and no mark of judgment, first {quoted(text, 70)}.{unlisted}"
    return case.failed(message, loose[0].span)


def repair(case: GateInput) -> str | None:
    """Say what is true of a claim with no source: that it is the analyst's own."""
    marker = next(iter(case.params.get("markers", ())), label("judgment", case.language))
    ends = [claim.end for claim in _claims(case) if not claim.is_supported]
    return edited(case.report, ((Span(end, end), f" {marker}") for end in ends)) if ends else None


def damages(case: GateInput) -> Iterator[tuple[str, str]]:
    report = case.report
    stripped = edited(report, (_stripped(case, claim) for claim in _claims(case)))
    # A claim that names its source in a sentence has nothing to strip.
    if judge(case._replace(report=read_report(stripped))).status == "failed":
        yield "strip the citations and the marks of judgment", stripped
    else:
        start = _parts(case)[0].body.start
        yield "add a claim with no source", edited(report, [insertion(report, start, label("sample", case.language))])


def _stripped(case: GateInput, claim: ReportClaim) -> Change:
    text = URL.sub("", BRACKETED.sub("", case.report.slice(claim.span)))
    for marker in case.params.get("markers", ()):
        text = text.replace(marker, "")
    return claim.span, text


def _parts(case: GateInput) -> list[Part]:
    parts = case.parts("claim_sections", "analysis", "recommendation")
    if "claim_sections" in case.params:
        return parts
    # `Analysis type:` under the inputs is no analysis, so a label counts only where it lies in no section.
    return [part for part in parts if not (part.is_label and part.parent) and not _is_exempt(part)]


def _is_exempt(part: Part | None) -> bool:
    """A list of sources, a disclosure and a list of things to do claim nothing."""
    return part is not None and any(
        role_of_title(around.title) in ("sources", "disclosure", "checklist")
        or (is_about(around.title, "actions") and (around.parent or role_of_title(around.title) != "analysis"))
        for around in part.lineage()
        if not (around.is_label and is_attribution(around.title))
    )


def _claims(case: GateInput) -> list[ReportClaim]:
    report, sources, parts = case.report, case.sources(), _parts(case)
    citations = Citations(sources.sources)
    listed = list(outermost(entry.span for entry in sources.entries))
    claims, named = [], set(parts)
    for span in outermost(part.span for part in parts):
        blocks = [block for block in report.blocks_in(span) if not span_at(listed, block.span.start)]
        for block, is_covered in _with_cover(case, blocks, citations):
            part = report.part_at(block.span.start)
            if part not in named and _is_exempt(part):
                continue
            for unit in _units(case, block):
                text = report.slice(unit)
                if _is_claim(case, unit, block):
                    is_supported = is_covered or _is_supported(case, text + _in_source_column(case, block), citations)
                    claims.append(ReportClaim(unit, _end(case, unit, block), is_supported))
    return claims


def _in_source_column(case: GateInput, block: ReportBlock) -> str:
    """A bare number or name under a header such as Source is a citation."""
    cells = zip(block.table.header.cells, case.report.cells(block.span), strict=False) if block.table else ()
    return "".join(f" [{case.report.slice(cell).strip()}]" for header, cell in cells if is_attribution(header))


def _with_cover(
    case: GateInput, blocks: Sequence[ReportBlock], citations: Citations
) -> Iterator[tuple[ReportBlock, bool]]:
    """A list or a table is covered by a citation in its lead-in or its header, or in a `Source:` line after it."""
    report = case.report
    runs = [list(run) for _, run in groupby(blocks, lambda block: _run_of(case, block))]

    @cache
    def covers_its_children(item: Span) -> bool:
        return _is_supported(case, report.slice(item), citations)

    for index, run in enumerate(runs):
        beside = [report.slice(run[0].table.header.span)] if run[0].table else []
        if run[0].table or run[0].is_item:
            before = [report.slice(other[-1].span) for other in runs[max(index - 1, 0) : index]]
            after = [report.slice(other[0].span) for other in runs[index + 1 : index + 2]]
            beside += [text for text in before if _is_lead_in(text)]
            beside += [
                text for text in (*after, *(report.slice(block.span) for block in run)) if is_attribution(key_of(text))
            ]
        is_covered = any(_is_supported(case, text, citations) for text in beside)
        for block in run:
            outer = span_at(report.outer_items, block.span.start)
            parent = report.first_block_from(outer.start) if outer else block
            yield block, is_covered or (parent != block and covers_its_children(parent.span))


def _run_of(case: GateInput, block: ReportBlock) -> object:
    section = case.report.document.section_at(block.span.start)
    return block.table.span if block.table else (section and section.heading) if block.is_item else block.span


def _units(case: GateInput, block: ReportBlock) -> Iterator[Span]:
    start = block.span.start
    if case.params["claim_unit"] == "sentence" and not block.table:
        for found in _SENTENCE_END.finditer(case.report.source.text, *block.span):
            yield Span(start, found.end(1))
            start = found.end()
    yield Span(start, block.span.end)


def _is_lead_in(text: str) -> bool:
    return BRACKETED.sub("", text).rstrip("*_ ").endswith(":")


def _is_claim(case: GateInput, unit: Span, block: ReportBlock) -> bool:
    text = _LABEL_LINE.sub("", case.report.document.prose[unit.start : unit.end].strip())
    size = len([word for word in BRACKETED.sub("", text).split() if words(word)])
    if not text.isascii() and detect_language(text) == "vi":
        size = round(size * _WORDS_PER_SYLLABLE)
    if size < case.params["min_words"]:
        return False
    if expression := case.params.get("claim_pattern"):
        return bool(find_user_pattern(expression, text, first_only=True))
    key = key_of(text)
    is_verdict = size <= _LONGEST_VERDICT and is_phrase(key, word_list("verdict-words"))
    is_caption = text.startswith("**") and text.endswith("**") and text.count("**") == 2 and not block.is_item
    is_image = text.startswith("![") and text.endswith(")")
    return not (is_verdict or is_caption or is_image or is_attribution(key) or _is_lead_in(text) or text.endswith("?"))


def _is_supported(case: GateInput, text: str, citations: Citations) -> bool:
    if markers := case.params.get("markers"):
        is_marked = any(folded(marker) in folded(text) for marker in markers)
    else:
        notes = [note for note in BRACKETED.findall(text) if len(words(note)) <= 6]
        is_marked = any(has_phrase(note, word_list("judgment-words")) for note in notes)
        is_marked = is_marked or _SAID_TO_BE_JUDGMENT.search(lowered(text)) is not None
    return is_marked or citations.cited_in(text)


def _end(case: GateInput, unit: Span, block: ReportBlock) -> int:
    last = case.report.cells(unit)[: len(block.table.header.cells)][-1] if block.table else unit
    return last.start + len(case.report.slice(last).rstrip())
