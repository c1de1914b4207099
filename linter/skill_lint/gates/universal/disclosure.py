"""U2: the disclosure comes before the recommendation."""

from collections.abc import Iterator

from skill_lint.gates.notices import label
from skill_lint.gates.reading.content import is_filled
from skill_lint.gates.reading.edits import edited, emptied, heading_like, insertion
from skill_lint.gates.reading.report import Part, outermost
from skill_lint.gates.reading.roles import highest, is_about, role_of_title
from skill_lint.gates.recorded import recorded_text
from skill_lint.gates.types import Judgement
from skill_lint.gates.universal.case import GateInput
from skill_lint.text.span import Span
from skill_lint.text.wording import quoted


def judge(case: GateInput) -> Judgement:
    report, advice = case.report, _recommendation(case)
    disclosures = _disclosures(case)
    if not disclosures:
        return case.failed("The report has no section of disclosure or limitations.", advice and advice.heading)
    filled = _filled(case)
    if not filled:
        return case.failed(f"The disclosure {quoted(disclosures[0].title)} is empty.", disclosures[0].heading)
    first = filled[0]
    if advice is None:
        message = (
            f"There is a disclosure, {quoted(first.title)}, but no recommendation or conclusion for it to precede."
        )
        return Judgement("unchecked", message, report.line(first.heading))
    ours, theirs = quoted(first.title), f"{quoted(advice.title)} on line {report.line(advice.heading)}"
    if _precedes(case, first, advice):
        return case.passed(f"The disclosure {ours} comes before {theirs}.", first.heading)
    return case.failed(f"The disclosure {ours} comes after {theirs}.", first.heading)


def repair(case: GateInput) -> str | None:
    """Move the disclosure up, or insert the one that the skill declares."""
    report, advice = case.report, _recommendation(case)
    start = list(advice.lineage())[-1].heading.start if advice else len(report.text)
    if filled := _filled(case):
        moved = filled[0]
        text = report.text[moved.span.start : moved.span.end]
        if moved.parent and not moved.is_label:
            text = f"{heading_like(report, moved.title)}\n{report.text[moved.body.start : moved.body.end]}"
        return edited(report, [insertion(report, start, text), (moved.span, "")]) if moved.span.start > start else None
    declared = _declared(case)
    if declared is None:
        return None
    empty = _disclosures(case)
    title = empty[0].title if empty else _title(case)
    if empty and empty[0].span.end <= start:
        start = empty[0].span.start
    section = insertion(report, start, f"{heading_like(report, title)}\n\n{declared}")
    return edited(report, [section, *((part.span, "") for part in empty[:1])])


def damages(case: GateInput) -> Iterator[tuple[str, str]]:
    report, filled = case.report, _filled(case)
    text = "\n\n".join(report.text[part.span.start : part.span.end] for part in filled)
    moved = [*((part.span, "") for part in filled), insertion(report, len(report.text), text)]
    yield "move the disclosure to the end", edited(report, moved)
    yield "empty the disclosure", edited(report, (emptied(report, part) for part in filled))


def _recommendation(case: GateInput) -> Part | None:
    parts = case.parts("recommendation_sections", "recommendation")
    return next(iter(highest(parts)), None)


def _disclosures(case: GateInput) -> list[Part]:
    """`Limitations` under one finding or one source is about that alone, unless the report has no other."""
    parts = case.parts("disclosure_sections", "disclosure")
    general = [part for part in parts if part.parent is None or is_about(part.title, "notice")]
    outer = set(outermost(part.span for part in general or parts))
    return [part for part in general or parts if part.span in outer]


def _filled(case: GateInput) -> list[Part]:
    hints = [slot.body for slot in case.form.template if role_of_title(slot.title) == "disclosure"]
    return [part for part in _disclosures(case) if is_filled(case.report.slice(part.body), "\n".join(hints))]


def _precedes(case: GateInput, disclosure: Part, advice: Part) -> bool:
    """A disclosure may also be the first thing in the recommendation's own section."""
    if disclosure.heading.start < advice.heading.start:
        return True
    before = Span(advice.body.start, disclosure.heading.start)
    return disclosure.parent == advice and not case.report.slice(before).strip()


def _title(case: GateInput) -> str:
    if titles := case.params.get("disclosure_sections"):
        return str(titles[0])
    in_template = (slot.title for slot in case.form.template if role_of_title(slot.title) == "disclosure")
    return case.form.title_in(next(in_template, label("disclosure", case.language)), case.language)


def _declared(case: GateInput) -> str | None:
    """From the gates file, else from a step's output, else the template's own words if it has no blanks."""
    declared = case.params.get("disclosure")
    if isinstance(declared, dict):
        declared = declared.get(case.language or "en")
    fixed = (slot.body for slot in case.form.template if role_of_title(slot.title) == "disclosure")
    standard = next((body for body in fixed if is_filled(body) and not set(body) & set("[{<")), None)
    return declared or recorded_text(case.material, "Disclosure / Limitations / Disclaimer") or standard
