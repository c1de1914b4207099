"""A heading is more than one level below the heading before it.

Levels are how an agent, a table of contents and a screen reader tell what belongs to what. The fix raises the
heading with its siblings and their subsections; anchors stay the same. It is unsafe because the real mistake
may be a missing heading in between. In a template, and outside the file that a host loads, this is info.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
## Hitches

#### Clove hitch
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
## Hitches

### Clove hitch
```
"""

from skill_lint.api import (
    Document,
    Edit,
    Fix,
    MarkdownFile,
    Problem,
    Problems,
    Span,
    file_rule,
    pattern,
    quoted,
    unsafe_fix,
)
from skill_lint.toolkit import span_at
from skill_lint_rules._audience import info_unless_entry, info_unless_instructions
from skill_lint_rules._fences import troubles
from skill_lint_rules.sections._outline import outline

# Prompts also use tags of their own, such as `<rules>`, as a level of the outline.
_HTML_HEADING = pattern(r"(?im)<(?:h[1-6]|summary)\b|^<(?!(?:br|hr|p|div|center)>)[\w-]++>\r?$")


@file_rule("sections/skipped-level", "warning", strict_only=True, fixable="unsafe")
def check(file: MarkdownFile) -> Problems:
    document = file.document
    entries = outline(document)
    for index in range(1, len(entries)):
        above, heading = entries[index - 1].heading, entries[index].heading
        if heading.level <= above.level + 1 or entries[index].follows_damage:
            continue
        between = _HTML_HEADING.finditer(document.text, above.span.end, heading.span.start)
        if any(not span_at(document.verbatim, tag.start()) for tag in between):
            continue
        # A second title is more likely the slip than what follows it.
        is_below_stray_title = above.level == 1 and index > 1 and entries[index - 2].heading.level >= heading.level - 1
        yield Problem(
            f"The level-{heading.level} heading {quoted(heading.text, 50)} follows one of level {above.level}, "
            "which leaves a gap in the outline.",
            heading.span,
            f"Make it level {above.level + 1} (`{'#' * (above.level + 1)}`), or add the heading that is missing.",
            fix=None if troubles(document) or is_below_stray_title else _raise(document, index),
            severity=info_unless_entry(file) or info_unless_instructions(file),
        )


def _raise(document: Document, first: int) -> Fix:
    """Put each heading one level below its parent, until one that is no deeper than `first` should be."""
    entries = outline(document)
    top = entries[first - 1].heading.level
    levels, edits = {first - 1: top}, []
    for index in range(first, len(entries)):
        heading, parent, _ = entries[index]
        if heading.level <= top + 1:
            break
        levels[index] = levels[parent] + 1
        start = document.text.index("#", heading.span.start)
        edits.append(Edit(Span(start, start + heading.level - levels[index]), ""))
    return unsafe_fix("Raise the headings, with their subsections", *edits)
