"""One gate id means two things in the orchestrator.

An agent that passes one of them reports the id as passed, and skips the other. Two definitions differ when they
have no word in common, or when one of them holds what the other's table gives to another id. `skill-lint test`
holds a report to both.

## Bad

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

## Workflow

**Gate G1**: Every height carries its unit.

## Quality Gates

| Gate | Check |
| --- | --- |
| G1 | A crossing window is stated |
```

## Good

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

## Workflow

**Gate G2**: Every height carries its unit.

## Quality Gates

| Gate | Check |
| --- | --- |
| G1 | A crossing window is stated |
```
"""

from skill_lint.api import Problems, Repository, repository_rule
from skill_lint.toolkit import double_meanings
from skill_lint_rules.gates._harness import gated


@repository_rule("gates/two-meanings", "warning")
def check(repository: Repository) -> Problems:
    for harness in repository.derived(gated):
        yield from double_meanings(repository, harness)
