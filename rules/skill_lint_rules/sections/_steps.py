"""Read the numbered steps of a skill."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.api import Document, Span, pattern
from skill_lint.toolkit import word_pattern
from skill_lint_rules._fences import is_garbled
from skill_lint_rules.sections._outline import outline

_NUMBER = r"(\d{1,3}+(?:\.\d{1,3}){0,3}+[a-z]?+)(?![\w/-]|\.\w|–\d|\s?[-–&+,]\s?\d)"
_STEP = word_pattern(rf"(?i)\W{{0,8}}(<sections.step>) {_NUMBER}")
_BOLD_STEP = word_pattern(rf"(?i)\*\*(<sections.step>) {_NUMBER}")
_NUMBERED = pattern(r"\W{0,4}?()(\d{1,2}+(?:\.\d{1,2}+){1,3}+(?=\.? )|\d{1,2}+(?=[.)] |、))")
# In any language: one word, a number, and a sign that sets off the title.
_LABELLED = pattern(r"\W{0,8}+([^\W\d]{1,12}+) ?(\d{1,2}+[a-zA-Z]?+)[\u3040-\ud7af]{0,2}+ ?(?:[:：]|[.—–-] )")
_HAN_NUMERALS = "一二三四五六七八九十"
_HAN_NUMBER = pattern(rf"^[{_HAN_NUMERALS}](?=、)|(?<=^第)[{_HAN_NUMERALS}](?=步[:：])")
_VARIANT = word_pattern(r"(?i)\b<sections.variants>\b")
_ANY_STEP = word_pattern(r"(?i)\W*+(?:<sections.step>|<sections.stage>) (?:\d|[A-Z]\b)")
_REMARK = pattern(r"\D++\d++ [^\W\d]")
_QUALIFIER = pattern(r" ?[(（][^()（）]*+[)）]$")
_SENTENCE_GOES_ON = pattern(r"(?:\*\*)?+(?: \([^()\n]{0,80}+\))?+(?:['’]s)?+ ([^\W\d])")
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


def heading_runs(document: Document) -> Iterator[list[NumberedStep]]:
    """Sibling headings that are numbered alike. Any other sibling may start a new count."""
    for (_, _, word), run in _heading_runs(document):
        # `Python 3:` and `Level 5:` count nothing, so another word must be seen to count from 1.
        # A letter whose numbers keep recurring, as `P2` does, is a rank.
        counts = len(word) > 1 or not word.isascii() or len({step.number for step in run}) >= len(run) - 1
        if not word or _STEP.match(run[0].label) or (counts and [step.number for step in run[:2]] == [(1,), (2,)]):
            yield run


def _heading_runs(document: Document) -> Iterator[tuple[tuple[int, int, str], list[NumberedStep]]]:
    runs: dict[tuple[int, int, str], list[NumberedStep]] = {}
    titles: dict[tuple[int, int, str], str] = {}
    interrupted: set[int] = set()
    steps: dict[int, NumberedStep] = {}
    for index, (heading, parent, follows_damage) in enumerate(outline(document)):
        if follows_damage:
            yield from runs.items()
            runs = {}
        title = _HAN_NUMBER.sub(lambda numeral: str(_HAN_NUMERALS.index(numeral[0]) + 1), heading.text)
        found = _STEP.match(title) or _NUMBERED.match(title) or _LABELLED.match(title)
        if not found:
            interrupted.add(parent)
            continue
        step, key = _step(found[1], found[2], heading.span), (parent, heading.level, found[1].lower())
        steps[index] = step
        if found[1] and parent in steps and steps[parent].label == step.label:  # a part that bears its step's name
            continue
        run = runs.setdefault(key, [])
        last, titles[key] = titles.get(key, ""), heading.text
        if (
            run
            and step.number <= run[-1].number
            and _is_aside(heading.text, last, is_step=is_counted_step(heading.text))
        ):
            continue
        if run and parent in interrupted and step.number <= (1,):
            yield key, run
            run = runs[key] = []
        interrupted.discard(parent)
        run.append(step)
    yield from runs.items()


def _is_aside(title: str, last: str, *, is_step: bool) -> bool:
    """A heading that returns to a step, such as `Step 2 (continued)`, or `Step 2 checklist` after `Step 2: Tie`."""
    if not is_step and title.casefold() == last.casefold():
        return True  # reported as a repeated heading
    is_variant = title != last and _QUALIFIER.sub("", title) == _QUALIFIER.sub("", last)
    is_remark = ":" in last and _REMARK.match(title) is not None and (":" not in title or not _REMARK.match(last))
    return is_variant or is_remark or _VARIANT.search(title) is not None


def bold_runs(document: Document, workflow: Span) -> Iterator[list[NumberedStep]]:
    """Paragraphs that open with `**Step N`, by the section that holds them."""
    runs: dict[object, list[NumberedStep]] = {}
    for (start, _), depth in document.paragraphs if _BOLD_STEP.search(document.text, *workflow) else ():
        found = _BOLD_STEP.match(document.text, start) if workflow.covers(start) and not depth else None
        if (
            found
            and not is_garbled(document, start)
            and not _VARIANT.search(document.text, found.end(), found.end() + 40)
        ):
            step = _step(found[1], found[2], Span(found.start(1), found.end()))
            run = runs.setdefault(document.section_at(start), [])
            # With no sign to set off a title, `Step 1 needs a rope` speaks of a step that was already counted.
            rest = _SENTENCE_GOES_ON.match(document.text, found.end())
            if not (run and step.number <= run[-1].number and rest and rest[1].islower()):
                run.append(step)
    yield from runs.values()


def list_runs(document: Document, workflow: Span) -> Iterator[list[NumberedStep]]:
    """Each outermost ordered list. One that repeats a single number leaves the counting to Markdown."""
    if not _ORDERED_ITEM.search(document.text, *workflow):
        return iter(())
    items = [item for item in document.list_items if workflow.covers(item.span.start)]
    outermost = min((item.depth for item in items), default=0)
    runs: list[list[NumberedStep]] = []
    end, indent = -1, 0
    for item in items:
        if item.depth != outermost or item.number is None or is_garbled(document, item.span.start):
            continue
        # Markdown joins the indented list below a step such as `1a.` to the outer one that follows.
        before, indent = indent, item.marker.start - document.source.line_at(item.marker.start).start
        if end < 0 or document.text[end : item.span.start].strip() or before - indent > 1:
            runs.append([])
        runs[-1].append(NumberedStep(f"Step {item.number}", (item.number,), item.marker))
        end = item.span.end
    return (run for run in runs if any(step.number != run[0].number for step in run))
