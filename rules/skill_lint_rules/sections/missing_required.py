"""A skill lacks a required section.

A harness skill needs Role & Persona and Workflow, or the agent is not told who it is or what to do. Aliases
count, such as Purpose or Execution Protocol, and so does a run of `Step N` headings. Case, numbering, emoji,
`and` for `&` and a bracketed suffix are ignored. Agent Skills need no section until `sections.required`
is set. It is info in a subfolder of a harness's `skills/`, for a file that is not named as a step is.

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
    is_shared = file.role is Role.SUB_SKILL and above == "skills" and not name.startswith("sub-")
    for problem in missing(file, "required"):
        yield problem._replace(severity="info") if is_shared and not file.settings.strict else problem
