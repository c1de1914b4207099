"""A scenario names a skill, a step, a gate or a recorded file that is not there.

Renaming a step or moving a report leaves its scenarios unable to run. Steps and gates are checked where the
scenario names its `skill` or only one skill can be meant; elsewhere `skill-lint test` checks them, once the
resolver has chosen.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

```markdown tests/scenarios/mooring.md
Use a bowline.
```

## Bad

```yaml tests/scenarios/mooring.scenario.yaml
steps:
  knots:
    - report_file: moring.md
expect:
  status: success
```

## Good

```yaml tests/scenarios/mooring.scenario.yaml
steps:
  knots:
    - report_file: mooring.md
expect:
  status: success
```
"""

from skill_lint.api import Problems, Repository, repository_rule


@repository_rule("scenarios/broken-reference", "error")
def check(repository: Repository) -> Problems:
    return repository.scenarios.broken_references()
