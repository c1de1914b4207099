"""A skill lacks a recommended section.

Tools, Output Format and Quality Gates tell the agent what a harness step may use, what it hands on and when
it is done. The strict profile requires them. The list is `sections.recommended` in the settings.

## Bad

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

## Tools

Read.

## Output Format

One sentence.

## Quality Gates

- [ ] The knot suits the load.
```
"""

from skill_lint.api import SKILL_ROLES, MarkdownFile, Problems, file_rule
from skill_lint_rules.sections._wanted import missing


@file_rule("sections/missing-recommended", "info", strict_only=True, strict="error", roles=SKILL_ROLES)
def check(file: MarkdownFile) -> Problems:
    return missing(file, "recommended")
