"""Read the numbered steps of a skill."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.api import Document, Span, pattern
from skill_lint.text.words import word_pattern
from skill_lint_rules._fences import is_garbled
from skill_lint_rules.sections._outline import outline

_NUMBER = r"(\d{1,3}(?:\.\d{1,3}){0,3}+[a-z]?)(?![\w-]|–\d|\s?[-–&+,]\s?\d)"
_STEP = word_pattern(rf"(?i)\W{{0,8}}(<sections.step>) {_NUMBER}")
_BOLD_STEP = word_pattern(rf"(?i)\*\*(<sections.step>) {_NUMBER}")
_NUMBERED = pattern(r"()(\d{1,2})[.)] ")
_VARIANT = word_pattern(r"(?i)\b<sections.variants>\b")
_ANY_STEP = word_pattern(r"(?i)\W*+(?:<sections.step>|<sections.stage>) (?:\d|[A-Z]\b)")
_REMARK = pattern(r"^\D++\d++ [^\W\d][^:]*+$")
_ORDERED_ITEM = pattern(r"\n[ \t>]*+\d++[.)]")
_PART = pattern(r"\d+|[a-z]")


class NumberedStep(NamedTuple):
    label: str
    number: tuple[int, ...]
    span: Span


def is_step_heading(title: str) -> bool:
    return _ANY_STEP.match(title) is not None


def is_counted_step(title: str) -> bool:
    return _STEP.match(title) is not None


def _step(word: str, number: str, span: Span) -> NumberedStep:
    parts = tuple(int(part) if part.isdigit() else ord(part) for part in _PART.findall(number.lower()))
    return NumberedStep(f"{word} {number}".strip(), parts, span)


def heading_runs(document: Document, workflow: Span | None) -> Iterator[list[NumberedStep]]:
    """Sibling `Step N` headings; within the workflow, `N.` too. Any other sibling may start a new count."""
    runs: dict[tuple[int, int, str], list[NumberedStep]] = {}
    titles: dict[tuple[int, int, str], str] = {}
    interrupted: set[int] = set()
    for heading, parent, follows_damage in outline(document):
        if follows_damage:
            yield from runs.values()
            runs = {}
        is_inside = workflow is not None and workflow.covers(heading.span.start)
        found = _STEP.match(heading.text) or (_NUMBERED.match(heading.text) if is_inside else None)
        if not found:
            interrupted.add(parent)
            continue
        step, key = _step(found[1], found[2], heading.span), (parent, heading.level, found[1].lower())
        run = runs.setdefault(key, [])
        last, titles[key] = titles.get(key, ""), heading.text
        if run and step.number <= run[-1].number and _is_aside(heading.text, last, has_word=bool(found[1])):
            continue
        if run and parent in interrupted and step.number <= (1,):
            yield run
            run = runs[key] = []
        interrupted.discard(parent)
        run.append(step)
    yield from runs.values()


def _is_aside(title: str, last: str, *, has_word: bool) -> bool:
    """A heading that returns to a step, such as `Step 2 (continued)`, or `Step 2 checklist` after `Step 2: Tie`."""
    if not has_word and title.casefold() == last.casefold():
        return True  # reported as a repeated heading
    return _VARIANT.search(title) is not None or (":" in last and _REMARK.search(title) is not None)


def bold_runs(document: Document, workflow: Span) -> Iterator[list[NumberedStep]]:
    """Paragraphs that open with `**Step N`, by the section that holds them."""
    runs: dict[object, list[NumberedStep]] = {}
    for (start, _), depth in document.paragraphs if _BOLD_STEP.search(document.text, *workflow) else ():
        found = _BOLD_STEP.match(document.text, start) if workflow.covers(start) and not depth else None
        if found and not is_garbled(document, start):
            step = _step(found[1], found[2], Span(found.start(1), found.end()))
            runs.setdefault(document.section_at(start), []).append(step)
    yield from runs.values()


def list_runs(document: Document, workflow: Span) -> Iterator[list[NumberedStep]]:
    """Each outermost ordered list. One that repeats a single number leaves the counting to Markdown."""
    if not _ORDERED_ITEM.search(document.text, *workflow):
        return iter(())
    items = [item for item in document.list_items if workflow.covers(item.span.start)]
    outermost = min((item.depth for item in items), default=0)
    runs: list[list[NumberedStep]] = []
    end = -1
    for item in items:
        if item.depth != outermost or item.number is None or is_garbled(document, item.span.start):
            continue
        if end < 0 or document.text[end : item.span.start].strip():
            runs.append([])
        runs[-1].append(NumberedStep(f"Step {item.number}", (item.number,), item.marker))
        end = item.span.end
    return (run for run in runs if any(step.number != run[0].number for step in run))
