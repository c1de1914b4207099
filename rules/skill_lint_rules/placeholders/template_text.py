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

import re

from skill_lint.api import MarkdownFile, Problem, Problems, Related, file_rule, pattern, quoted
from skill_lint_rules._audience import info_unless_instructions, is_template
from skill_lint_rules.placeholders._context import occurrences, own_words

# How the prompts of well-known generators and starter files begin, in lower case.
_PROMPTS = (
    "replace with description of the skill",
    "insert instructions below",
    "add your instructions here",
    "a clear description of what this skill does",
    "a brief description of what this skill does",
    "brief description of what this skill does",
    "a description of what this skill does and when to use it",
    "what this skill does and when to use it",
    "instructions for the agent to follow when this skill is activated",
    "describe when this skill should be used",
    "describe the scenarios where this skill should be used",
    "provide clear, step-by-step guidance for claude",
    "show concrete examples of using this skill",
    "this is a placeholder for detailed reference documentation",
    "replace with actual reference content",
    'delete this entire "structuring this skill" section',
    "your description here",
    "description goes here",
    "instructions go here",
    "content goes here",
)
# Each search reads the whole file, and these few words rule out most prompts at once.
_SHARED_WORDS = ("what this skill does", "this skill ", "description ", "instructions ")
_PROMPTS_BY_WORDS: dict[bytes, list[bytes]] = {}
for _prompt in _PROMPTS:
    _words = next((words for words in _SHARED_WORDS if words in _prompt), _prompt)
    _PROMPTS_BY_WORDS.setdefault(_words.encode(), []).append(_prompt.encode())
_PROMPT = pattern("(?i)" + "|".join(map(re.escape, _PROMPTS)))
_LIST_ITEM = pattern(r"\s*+(?:[-*+|]|\d++[.)]) ")


@file_rule("placeholders/template-text", "warning")
def check(file: MarkdownFile) -> Problems:
    document = file.document
    found = (words for words in _PROMPTS_BY_WORDS if occurrences(document, words))
    starts = occurrences(document, *(prompt for words in found for prompt in _PROMPTS_BY_WORDS[words]))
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
