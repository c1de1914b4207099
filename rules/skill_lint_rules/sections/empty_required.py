"""A required section has a heading and nothing else.

The heading satisfies a checklist and tells the agent nothing. Comments, rules and empty subsections are no
content. Under the strict profile the recommended sections are checked too.

## Bad

```markdown skills/main.md
---
name: knots
description: Picks a knot for a job.
---
## Role & Persona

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
```
"""

from skill_lint.api import SKILL_ROLES, MarkdownFile, Problem, Problems, file_rule, pattern, quoted
from skill_lint_rules.sections._outline import body_of, outline
from skill_lint_rules.sections._steps import is_step_heading
from skill_lint_rules.sections._wanted import find, wanted

# A comment that holds an unfinished-work marker is reported as that.
_NOTHING = pattern(
    r"(?:\s++|<!--(?!\s*+(?:TODO|TBD|FIXME))(?s:.*?)-->|[-*_]{3,}+|#{1,6}+ (?!(?i:step )?\d)[^\r\n]*+)*+"
)


@file_rule("sections/empty-required", "warning", strict="error", roles=SKILL_ROLES)
def check(file: MarkdownFile) -> Problems:
    document = file.document
    names = [*wanted(file, "required"), *(wanted(file, "recommended") if file.settings.strict else ())]
    for index in sorted({match.position for name in names if (match := find(file, name))}):
        entry, *later = outline(document)[index:]
        has_steps_beside = bool(later) and is_step_heading(later[0].heading.text)
        if _NOTHING.fullmatch(document.text, *body_of(document, index)) and not has_steps_beside:
            yield Problem(
                f"The required section {quoted(entry.heading.text)} is empty, so it tells the agent nothing.",
                entry.heading.span,
                "Write the section.",
            )
