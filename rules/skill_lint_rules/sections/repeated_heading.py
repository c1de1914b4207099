"""Two headings under the same parent have the same text.

It is usually a section that was pasted or generated twice. The agent gets two versions of the same
instructions, and a link reaches only the first. Two sections that stand apart and share no line may only share a
title, which is info. So is a heading outside the file that a host loads; one of a sample, which a colon introduces or
raw HTML holds; a subheading that recurs in a pattern, as Bad and Good do; and two that tags such as `<template>` part.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
## Hitches

Use a clove hitch.

## Hitches

Use a rolling hitch.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
## Hitches

Use a clove hitch.

## Bends

Use a sheet bend.
```
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from skill_lint.api import (
    ENTRY_ROLES,
    Document,
    Heading,
    MarkdownFile,
    Problem,
    Problems,
    Related,
    Span,
    file_rule,
    pattern,
    quoted,
)
from skill_lint_rules._audience import info_unless_entry
from skill_lint_rules.sections._outline import outline
from skill_lint_rules.sections._steps import is_counted_step

_SLOT = pattern(r"\[[^\[\]]*+\]|\{[^{}]*+\}|^\W*+$")
_TAG_LINE = pattern(r"(?m)^<(/?+)([A-Za-z][\w-]*+)(?: [^<>\n]*+)?>[ \t\r]*+$")
_INTRODUCTION = pattern(r"[:：][*_]*+\s*+(?:(?:-{3,}+|\*{3,}+|_{3,}+)\s*+)?\Z")


@file_rule("sections/repeated-heading", "warning", strict_only=True)
def check(file: MarkdownFile) -> Problems:
    repeats = list(_repeats(file))
    recurring = Counter(parent for parent, _, _ in repeats)
    wrappers = _wrappers(file.document) if repeats else {}
    # Whoever links to the second one knows of both.
    linked = {link.target for link in file.document.links} if repeats else set()
    for parent, first, heading in repeats:
        is_pattern = heading.level > 2 and recurring[parent] > 1
        is_doubled = (file.settings.strict and heading.level <= 2) or _is_doubled(file.document, first, heading)
        is_content = is_pattern or not is_doubled or f"#{heading.anchor}" in linked
        is_content = is_content or _is_of_a_sample(file.document, first) or _is_of_a_sample(file.document, heading)
        is_content = is_content or wrappers.get(first.span.start) != wrappers.get(heading.span.start)
        yield Problem(
            f"The heading {quoted(heading.text)} repeats the one on line "
            f"{file.document.source.line_of(first.span.start)}, so it is unclear which section applies.",
            heading.span,
            "Merge the two sections, or give each its own name.",
            related=(Related("The first one is here.", first.span),),
            severity="info" if is_content else info_unless_entry(file),
        )


def _repeats(file: MarkdownFile) -> Iterator[tuple[int, Heading, Heading]]:
    seen: dict[tuple[int, str], Heading] = {}
    for heading, parent, follows_damage in outline(file.document):
        if follows_damage:  # the parent of a subsection may be hidden in the broken fence
            seen.clear()
        first = seen.setdefault((parent, heading.text.casefold()), heading)
        is_step = file.role in ENTRY_ROLES and is_counted_step(heading.text)  # sections/step-order judges it
        if first is not heading and not is_step and not _SLOT.search(heading.text):
            yield parent, first, heading


def _wrappers(document: Document) -> dict[int, int]:
    """By the start of each heading, that of the innermost pair of tags around it."""
    starts = [heading.span.start for heading in document.headings]
    opened: dict[str, int] = {}
    wrappers: dict[int, int] = {}
    for tag in _TAG_LINE.finditer(document.text):
        if not tag[1]:
            opened[tag[2]] = tag.start()
        elif (start := opened.pop(tag[2], None)) is not None:
            inside = slice(bisect_left(starts, start), bisect_left(starts, tag.start()))
            wrappers.update(dict.fromkeys(starts[inside], start))
            del starts[inside]
    return wrappers


def _is_doubled(document: Document, first: Heading, second: Heading) -> bool:
    """Whether the second section directly follows the first, or has a line of it."""
    one, other = (document.section_at(heading.span.end) for heading in (first, second))
    if not one or not other:
        return False
    return one.body.end >= second.span.start or not _lines(document, one.body).isdisjoint(_lines(document, other.body))


def _lines(document: Document, body: Span) -> set[str]:
    """The first ones, less fences, rules and rows, which a sample shares with its form."""
    lines = document.text[body.start : min(body.end, body.start + 2000)].splitlines()
    return {line for line in map(str.strip, lines) if any(map(str.isalpha, line)) and not line.startswith(("```", "|"))}


def _is_of_a_sample(document: Document, heading: Heading) -> bool:
    start = heading.span.start
    above = document.text[max(start - 2000, 0) : start]
    return _INTRODUCTION.search(above[-40:]) is not None or any(
        above.rfind(f"<{tag}") > above.rfind(f"</{tag}>") for tag in ("code", "example", "pre")
    )
