"""The workflow of a harness skill has no numbered steps.

Numbers fix the order, and let gates and other skills refer to a step. A numbered list counts, and so do
numbered subheadings and `Step N` at the start of a line.

## Bad

```markdown skills/main.md
---
name: knots
description: Picks a knot for a job.
---
## Workflow

- Ask for the load.
- Pick a knot.
```

## Good

```markdown skills/main.md
---
name: knots
description: Picks a knot for a job.
---
## Workflow

1. Ask for the load.
2. Pick a knot.
```
"""

from skill_lint.api import HARNESS_ROLES, MarkdownFile, Problem, Problems, file_rule, pattern, quoted
from skill_lint.toolkit import word_pattern
from skill_lint_rules.sections._outline import body_of, outline
from skill_lint_rules.sections._steps import is_step_heading
from skill_lint_rules.sections._wanted import WORKFLOW, find

_NUMBERED = word_pattern(r"(?im)^[^\w\r\n]*+(?:(?:<sections.step>|<sections.stage>) ?\d|\d{1,3}(?:[.):]| ?[|—–-]))")
_CONTENT = pattern(r"(?m)^(?![ \t]*+(?:#|<!--))[^\w\r\n]*+\w")


@file_rule("sections/unnumbered-workflow", "info", strict_only=True, strict="warning", roles=HARNESS_ROLES)
def check(file: MarkdownFile) -> Problems:
    document, match = file.document, find(file, WORKFLOW)
    if not match or any(is_step_heading(entry.heading.text) for entry in outline(document)):
        return
    heading, body = outline(document)[match.position].heading, body_of(document, match.position)
    if _CONTENT.search(document.text, *body) and not _NUMBERED.search(document.text, *body):
        yield Problem(
            f"The steps under {quoted(heading.text)} are not numbered, so nothing can refer to one of them.",
            heading.span,
            "Write them as a numbered list, or as `### Step 1` headings.",
        )
