"""A gates file contradicts the skill's text.

The agent follows the text, so a test against another threshold, list of verdicts or list of sections says nothing
about the skill. Of two thresholds, `skill-lint test` uses the stricter.

## Setup

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

## Quality Gates

| Gate | Check |
| --- | --- |
| U1 | At least 5 sources are cited |
```

## Bad

```yaml gates.yaml
gates:
  U1: {params: {min_sources: 3}}
```

## Good

```yaml gates.yaml
gates:
  U1: {params: {min_sources: 5}}
```
"""

from skill_lint.api import Problems, Repository, repository_rule
from skill_lint.toolkit import contradictions
from skill_lint_rules.gates._harness import gated


@repository_rule("gates/contradicts-skill", "warning")
def check(repository: Repository) -> Problems:
    for harness in repository.derived(gated):
        yield from contradictions(repository, harness)
