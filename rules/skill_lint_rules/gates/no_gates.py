"""An orchestrator declares no quality gates.

Nothing then checks the report before it is delivered. Gates can be a table, headings or prose under Quality
Gates, a list in the registry or the frontmatter, or a gates file.

## Bad

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

## Workflow

1. Read the tide table.
```

## Good

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

## Workflow

1. Read the tide table.

## Quality Gates

- [ ] Every height has a unit.
```
"""

from skill_lint.api import FILE_START, Problem, Problems, Repository, quoted, repository_rule
from skill_lint_rules.gates._harness import is_readable, swallowed


@repository_rule("gates/no-gates", "warning")
def check(repository: Repository) -> Problems:
    for harness in repository.harnesses:
        lead = harness.orchestrator
        if not lead or not lead.skill or "gate" in lead.fields or repository.gates.declared(harness):
            continue
        path = lead.skill.path
        if is_readable(repository, harness) and "gate" not in swallowed(repository, harness).lower():
            headings = repository.document(path).headings
            yield Problem(
                f"The orchestrator {quoted(lead.name)} declares no quality gates, so nothing checks its report.",
                next((heading.span for heading in headings if "gates" in heading.text.lower()), FILE_START),
                "List the checks that a report must pass under a Quality Gates heading.",
                path,
            )
