"""U5: each section of the output template is there, in order, and filled in."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from skill_lint.gates.form import Slot
from skill_lint.gates.language import detect_language
from skill_lint.gates.reading.content import VARIABLE, is_filled
from skill_lint.gates.reading.edits import as_block, edited, emptied, heading_like, insertion
from skill_lint.gates.reading.report import AgentReport, Part, read_report
from skill_lint.gates.recorded import recorded_text
from skill_lint.gates.types import Judgement
from skill_lint.gates.universal.case import GateInput, some
from skill_lint.gates.words import has_phrase
from skill_lint.text.span import Span
from skill_lint.text.wording import counted, quoted


def judge(case: GateInput) -> Judgement:
    slots = _slots(case)
    if not slots:
        return Judgement("unchecked", "No output template with sections is known.")
    placed = case.form.place(case.report, slots)
    absent = [index for index, slot in enumerate(slots) if index not in placed and not _is_optional(case, slot)]
    untranslated = _untranslated(case, slots, placed, absent)
    faults: list[tuple[str, Part | None]] = []
    if missing := [index for index in absent if index not in untranslated]:
        following = next((placed[index] for index in sorted(placed) if index > missing[0]), None)
        faults.append((f"Missing: {some([slots[index].title for index in missing], 5)}.", following))
    if empty := [placed[index] for index in sorted(placed) if not _is_filled(case.report, placed[index], slots[index])]:
        faults.append((f"Not filled in: {some([part.title for part in empty], 5)}.", empty[0]))
    if case.params["ordered"] and (swapped := _first_swap(placed)):
        faults.append((f"{quoted(swapped[0].title)} should come before {quoted(swapped[1].title)}.", swapped[0]))
    if faults:
        place = next((part.heading for _, part in faults if part), None)
        return case.failed(" ".join(message for message, _ in faults), place)
    if untranslated:
        titles = some([slots[index].title for index in untranslated])
        return Judgement("unchecked", f"The skill's table of labels has no Vietnamese for {titles}.")
    first = placed[min(placed)].heading if placed else None
    return case.passed(f"The report has the template's {counted(len(placed), 'section')}, filled in.", first)


def repair(case: GateInput) -> str | None:
    """Fill sections from what the steps recorded under their names, then put them in order."""
    slots = _slots(case)
    report = read_report(_filled_in(case, slots))
    text = _reordered(report, case.form.place(report, slots)) if case.params["ordered"] else report.text
    return text if text != case.report.text else None


def damages(case: GateInput) -> Iterator[tuple[str, str]]:
    report, slots = case.report, _slots(case)
    placed = case.form.place(report, slots)
    parts = [placed[index] for index in sorted(placed) if not _is_optional(case, slots[index])]
    for part in parts[:1]:
        yield f"empty the section {quoted(part.title)}", edited(report, [emptied(report, part)])
        yield f"remove the section {quoted(part.title)}", edited(report, [(part.span, "")])
    outer = [part for part in parts if part.parent is None]
    if case.params["ordered"] and len(outer) > 1:
        moved = [(outer[0].span, ""), insertion(report, len(report.text), report.slice(outer[0].span))]
        yield f"move the section {quoted(outer[0].title)} to the end", edited(report, moved)


def _slots(case: GateInput) -> list[Slot]:
    if titles := case.params.get("sections"):
        return [Slot(title) for title in titles]
    return list(case.form.template)


def _is_optional(case: GateInput, slot: Slot) -> bool:
    return slot.is_optional or any(has_phrase(slot.title, [title]) for title in case.params["optional_sections"])


def _is_filled(report: AgentReport, part: Part, slot: Slot) -> bool:
    prose = report.document.prose[part.body.start : part.body.end]
    return is_filled(report.slice(part.body), slot.body) and not VARIABLE.search(prose)


def _untranslated(case: GateInput, slots: Sequence[Slot], placed: dict[int, Part], absent: Sequence[int]) -> list[int]:
    """The slots that a Vietnamese heading in the right place may fill, for all that is known."""
    spare = [
        part for part in case.report.parts if not part.parent and not part.is_label and part not in placed.values()
    ]
    spare = [part for part in spare if detect_language(part.title) == "vi"]
    found = []
    for index in absent:
        title = slots[index].title
        if detect_language(title) == "vi" or case.form.title_in(title, "vi") != title:
            continue
        start = max((part.heading.start for other, part in placed.items() if other < index), default=-1)
        end = min(
            (part.heading.start for other, part in placed.items() if other > index), default=len(case.report.text)
        )
        if candidate := next((part for part in spare if start < part.heading.start < end), None):
            spare.remove(candidate)
            found.append(index)
    return found


def _first_swap(placed: dict[int, Part]) -> tuple[Part, Part] | None:
    pairs = pairwise(placed[index] for index in sorted(placed))
    return next(((first, second) for first, second in pairs if first.heading > second.heading), None)


def _filled_in(case: GateInput, slots: Sequence[Slot]) -> str:
    report, changes = case.report, []
    placed = case.form.place(report, slots)
    for index, slot in enumerate(slots):
        part, text = placed.get(index), recorded_text(case.material, slot.title)
        if text and part and not is_filled(report.slice(part.body), slot.body):
            changes.append((part.body, report.source.newline + as_block(report, text)))
        elif text and not part and not _is_optional(case, slot):
            later = (placed[other].heading.start for other in sorted(placed) if other > index)
            heading = heading_like(report, case.form.title_in(slot.title, case.language))
            changes.append(insertion(report, next(later, len(report.text)), f"{heading}\n\n{text}"))
    return edited(report, changes)


def _reordered(report: AgentReport, placed: dict[int, Part]) -> str:
    """A section that the template lacks moves with the one before it."""
    outer = {index: part for index, part in placed.items() if part.parent is None}
    if not _first_swap(outer):
        return report.text
    starts = sorted(part.heading.start for part in outer.values())
    spans = {start: Span(start, end) for start, end in pairwise((*starts, len(report.text)))}
    ordered = (spans[outer[index].heading.start] for index in sorted(outer))
    body = "".join(as_block(report, report.text[span.start : span.end]) for span in ordered)
    return report.text[: starts[0]] + body.removesuffix(report.source.newline)
