"""A skill lacks a required section.

A harness skill needs Role & Persona and Workflow, or the agent is not told who it is or what to do. Aliases
count, such as Purpose or Execution Protocol, and so does a run of `Step N` headings. Case, numbering, emoji,
`and` for `&` and a bracketed suffix are ignored. Agent Skills need no section until `sections.required`
is set. A file that is not named as a step is may be a note: it gets a warning, or info in a subfolder of `skills/`.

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

from skill_lint.api import SKILL_ROLES, MarkdownFile, Problems, Role, file_rule
from skill_lint_rules.sections._wanted import missing


@file_rule("sections/missing-required", "error", roles=SKILL_ROLES)
def check(file: MarkdownFile) -> Problems:
    *_, above, _, name = f"//{file.document.path}".split("/")
    may_be_note = file.role is Role.SUB_SKILL and not name.startswith("sub-") and not file.settings.strict
    for problem in missing(file, "required"):
        yield problem._replace(severity="info" if above == "skills" else "warning") if may_be_note else problem
