"""A scenario replays what an agent gave for a skill text that has changed since.

The replay still passes, but it no longer says anything about the skill as it is now. `skill-lint test --record`
stores a digest of each step's text and bundled files under `recorded`. Record the scenario again,
or delete the step's digest to keep its attempts as written ones.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```yaml tests/scenarios/mooring.scenario.yaml
steps:
  knots:
    - report: Use a bowline.
recorded:
  knots: sha256:0123456789abcdef
expect:
  status: success
```

## Good

```yaml tests/scenarios/mooring.scenario.yaml
steps:
  knots:
    - report: Use a bowline.
recorded:
  knots: sha256:a8697782465a1254
expect:
  status: success
```
"""

from skill_lint.api import Problems, Repository, repository_rule


@repository_rule("scenarios/stale-recording", "warning")
def check(repository: Repository) -> Problems:
    return repository.scenarios.stale_recordings()
