"""Text from a skill template was never replaced.

Skill generators write prompts for the author, such as "Insert instructions below". Left in a description,
they keep the skill from ever being chosen; left in the body, they are followed as instructions. A file is
reported once. Quotations, code and the files of a template are left alone.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
# Insert instructions below
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
# Knots

Pick the knot that suits the load.
```
"""

from skill_lint.api import MarkdownFile, Problem, Problems, Related, file_rule, pattern, quoted
from skill_lint.toolkit import word_list, word_pattern
from skill_lint_rules._audience import info_unless_instructions, is_template
from skill_lint_rules.placeholders._context import occurrences, own_words

_PROMPT = word_pattern("(?i)<placeholders.template-prompts>")
_LIST_ITEM = pattern(r"\s*+(?:[-*+|]|\d++[.)]) ")


@file_rule("placeholders/template-text", "warning")
def check(file: MarkdownFile) -> Problems:
    document = file.document
    starts = occurrences(document, *word_list("placeholders.template-prompts"))
    if not starts or is_template(file):
        return
    # In a list or a table, the same words are advice on how to write a skill.
    places = [p for p in own_words(document, starts, _PROMPT) if p.starts_line and not _LIST_ITEM.match(p.before)]
    if places:
        first, *others = places
        consequence = (
            "the skill is not chosen for its real job" if first.is_frontmatter else "it is read as an instruction"
        )
        yield Problem(
            f"{quoted(document.source.slice(first.span) + first.after.rstrip(']*_'), 60)} is template text, "
            f"so {consequence}.",
            first.span,
            "Replace it with the skill's own text.",
            related=tuple(Related("More text from the template.", other.span) for other in others),
            severity=info_unless_instructions(file),
        )
