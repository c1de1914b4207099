"""A section or a run of lines stands twice in a page, as after a bad merge or paste.

A heading counts if it repeats under the same parent and is a main one, or if one of the two sections is empty or
both say the same. So do three rows or list items that repeat within one section, and a folder's entry in a tree.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```markdown README.md
## Install

Copy the folder.

## Install

Copy the folder.
```

## Good

```markdown README.md
## Install

Copy the folder.
```
"""

from bisect import bisect_left
from collections.abc import Iterator

from skill_lint.api import Document, MarkdownFile, Problem, Problems, Related, Role, Span, file_rule, pattern, quoted
from skill_lint_rules._audience import is_record
from skill_lint_rules.sections._outline import outline

_Repeat = tuple[str, Span, Span]
_TREE_ENTRY = pattern(r"(?m)^([│| \t]*+)[├└]─++ *+([\w.-]++/?)(?=\s)")
_RUN = 3
_SHORTEST_RUN = 120


@file_rule("pages/pasted-twice", "warning", roles=(Role.PAGE,))
def check(file: MarkdownFile) -> Problems:
    document = file.document
    if is_record(document.path, file.role, document.text):
        return
    for what, first, again in (*_headings(document), *_runs(document), *_tree_entries(document)):
        yield Problem(
            f"{what} repeats line {document.source.line_of(first.start)}.",
            again,
            "Merge the two, or remove one.",
            related=(Related("The first one is here.", first),),
        )


def _headings(document: Document) -> Iterator[_Repeat]:
    seen: dict[tuple[int, str], Span] = {}
    for heading, parent, follows_damage in outline(document):
        if follows_damage:
            seen.clear()
        first = seen.setdefault((parent, heading.text.casefold()), heading.span)
        if first != heading.span:
            one, other = _body(document, first), _body(document, heading.span)
            if heading.level == 2 or one == other or "" in (one, other):
                yield f"The heading {quoted(heading.text)}", first, heading.span


def _body(document: Document, heading: Span) -> str:
    section = document.section_at(heading.start)
    return document.source.slice(section.body).strip() if section else ""


def _runs(document: Document) -> Iterator[_Repeat]:
    items = (item.span for item in document.list_items if not item.depth)
    entries = sorted((*items, *(row.span for table in document.tables for row in table.rows)))
    seen: dict[object, Span] = {}
    was_repeat = False
    texts = [document.text[start:end] for start, end in entries]
    runs = list(zip(*(texts[at:] for at in range(_RUN)), strict=False))
    for span, run in zip(entries, runs, strict=False) if len(set(runs)) < len(runs) else ():
        first = seen.setdefault((document.section_at(span.start), bisect_left(document.html, span), run), span)
        is_repeat = first != span and sum(map(len, run)) >= _SHORTEST_RUN
        if is_repeat and not was_repeat:
            yield "This run of entries", first, span
        was_repeat = is_repeat


def _tree_entries(document: Document) -> Iterator[_Repeat]:
    for fence in document.fences if "─" in document.text else ():
        seen: dict[int, dict[str, Span]] = {}
        end = fence.content.start
        for entry in _TREE_ENTRY.finditer(document.text, *fence.content):
            depth, name, span = len(entry[1]), entry[2], Span(*entry.span(2))
            # Any other line may start another tree.
            is_next = document.text.count("\n", end, entry.start()) <= 1
            seen = {above: names for above, names in seen.items() if above <= depth and is_next}
            first, end = seen.setdefault(depth, {}).setdefault(name, span), entry.end()
            if first != span and ("/" in name or "." in name.strip(".")):
                yield f"The tree's entry {quoted(name)}", first, span
