"""A skill gives no example.

One worked example tells an agent more about the expected result than a description does. A heading or a
sentence that announces an example counts, and so do a code block and a link to examples.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
Pick the knot that suits the load.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
Pick the knot that suits the load.

## Example

For a fixed loop, answer: bowline.
```
"""

from skill_lint.api import SKILL_ROLES, MarkdownFile, Problem, Problems, file_rule
from skill_lint.toolkit import word_pattern
from skill_lint_rules.sections._wanted import top_of

_EXAMPLE = word_pattern(
    r"(?im)\b(?:<sections.example-starts>|<sections.example-words>\b)|<sections.example-fragments>"
    r"|^#+ <sections.usage>\b"
)


@file_rule("sections/no-example", "info", strict_only=True, strict="warning", roles=SKILL_ROLES)
def check(file: MarkdownFile) -> Problems:
    document = file.document
    if document.fences or document.indented_code or not document.source.slice(document.body).strip():
        return
    if not _EXAMPLE.search(document.text, *document.body):
        yield Problem(
            "The skill gives no example, so the agent has to guess what a good result looks like.",
            top_of(file),
            "Add an `## Example` section with a request and its result.",
        )
