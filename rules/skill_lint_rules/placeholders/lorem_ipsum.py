"""Lorem ipsum stands where the real text should be.

Filler takes up the agent's context and can end up in its answers. Only a run of the filler is reported, or
its name on a line by itself. Templates, code, quotations and sentences about lorem ipsum are left alone.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
## Hitches

Lorem ipsum dolor sit amet.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
## Hitches

Use a clove hitch on a post.
```
"""

from skill_lint.api import MarkdownFile, Problem, Problems, Role, file_rule, pattern
from skill_lint.toolkit import COPIED, word_pattern
from skill_lint_rules._audience import info_unless_instructions, is_template
from skill_lint_rules.placeholders._context import occurrences, own_words

_FILLER = pattern(r"(?i)\blorem ipsum(?:,?\s{1,8}dolor\b)?")
_INTRODUCED = word_pattern(r"(?i)\b<placeholders.before-filler>\b")


@file_rule("placeholders/lorem-ipsum", "warning")
def check(file: MarkdownFile) -> Problems:
    document = file.document
    starts = occurrences(document, "lorem ipsum")
    if not starts or is_template(file):
        return
    # A whole sample site may lie many folders deep among a skill's templates.
    is_copied = file.role is Role.REFERENCE and not set(document.path.split("/")).isdisjoint(COPIED)
    for place in own_words(document, starts, _FILLER):
        is_run = document.source.slice(place.span).lower().endswith("dolor")
        is_alone = not place.before.strip(" \t#") and not place.after.strip(".… ")
        if is_alone or (is_run and not _INTRODUCED.search(place.before)):
            yield Problem(
                "Lorem ipsum stands in for text that was never written.",
                place.span,
                "Write the real text, or remove the filler.",
                severity="info" if is_copied else info_unless_instructions(file),
            )
