"""A skill lacks a required section.

A harness skill needs Role & Persona and Workflow, or the agent is not told who it is or what to do. Aliases
count, such as Purpose or Execution Protocol, and so does a run of `Step N` headings. Case, numbering, emoji,
`and` for `&` and a bracketed suffix are ignored. Agent Skills need no section until `sections.required`
is set.

## Bad

```markdown skills/main.md
---
name: knots
description: Picks a knot for a job.
---
## Role & Persona

You are a rigger.
```

## Good

```markdown skills/main.md
---
name: knots
description: Picks a knot for a job.
---
## Role & Persona

You are a rigger.

## Workflow

1. Ask for the load.
2. Pick a knot.
```
"""

from skill_lint.api import SKILL_ROLES, MarkdownFile, Problems, file_rule
from skill_lint_rules.sections._wanted import missing


@file_rule("sections/missing-required", "error", roles=SKILL_ROLES)
def check(file: MarkdownFile) -> Problems:
    return missing(file, "required")
