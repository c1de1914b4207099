"""Two headings under the same parent have the same text.

It is usually a section that was pasted or generated twice. The agent gets two versions of the same
instructions, and a link reaches only the first. Outside the file that a host loads this is info, and so is a
label that recurs in a pattern, such as Bad and Good.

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

from skill_lint.api import SKILL_ROLES, MarkdownFile, Problem, Problems, Related, Span, file_rule, pattern, quoted
from skill_lint.text.words import word_pattern
from skill_lint_rules._audience import info_unless_entry
from skill_lint_rules.sections._outline import outline
from skill_lint_rules.sections._steps import is_counted_step

_SLOT = pattern(r"\[[^\[\]]*+\]|\{[^{}]*+\}|^\W*+$")
_LABEL = word_pattern(r"(?i)\W*+<sections.recurring-labels>\W*+")


@file_rule("sections/repeated-heading", "warning", strict_only=True)
def check(file: MarkdownFile) -> Problems:
    seen: dict[tuple[int, str], Span] = {}
    for heading, parent, follows_damage in outline(file.document):
        if follows_damage:  # the parent of a subsection may be hidden in the broken fence
            seen.clear()
        first = seen.setdefault((parent, heading.text.casefold()), heading.span)
        if first == heading.span or _SLOT.search(heading.text):
            continue
        if file.role not in SKILL_ROLES or not is_counted_step(heading.text):  # else sections/step-order judges it
            yield Problem(
                f"The heading {quoted(heading.text)} repeats the one on line "
                f"{file.document.source.line_of(first.start)}, so it is unclear which section applies.",
                heading.span,
                "Merge the two sections, or give each its own name.",
                related=(Related("The first one is here.", first),),
                severity="info" if heading.level > 2 and _LABEL.fullmatch(heading.text) else info_unless_entry(file),
            )
