"""A harness's skill does not fit its share of the context window.

A call costs the skill's own tokens, its input and an overhead. If that is above the skill's allocation even without
input, no run can start. This is info, and a warning once `[budget]` sets `context-window`.

## Setup

```toml skill-lint.toml
[budget]
context-window = 4696
```

```markdown skills/main.md
---
name: knots
description: Picks a knot for a job.
---

Call `Skill("sub-choose")`.
```

## Bad

```markdown skills/sub-choose.md
---
name: sub-choose
description: Picks a knot for a job.
---

Ask what the rope is made of, what it will be tied to, how heavy the load is and whether it will shake.
A bowline makes a fixed loop, a clove hitch grips a post, and a sheet bend joins two unequal ropes.
```

## Good

```markdown skills/sub-choose.md
---
name: sub-choose
description: Picks a knot for a job.
---

Choose the simplest knot.
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted, repository_rule
from skill_lint.toolkit import CALLS, TOKENS, budget_for
from skill_lint_rules.budget._limits import severity_under


@repository_rule("budget/over-allocation", "info", facts=(CALLS, TOKENS))
def check(repository: Repository) -> Problems:
    for harness in repository.harnesses:
        allocation, shares = budget_for(repository.settings).shares(repository, harness)
        for member, cost, allotted in shares:
            if cost > allotted:
                vertex = repository.graph.vertex(member)
                yield Problem(
                    f"A call of {quoted(member.name)} costs about {cost:,} tokens before any input, over its share "
                    f"of {allotted:,} in a window of {allocation.window:,}, so it cannot run.",
                    vertex.span,
                    "Shorten the skill, or change `context-window` or `orchestrator-share` in `[budget]`.",
                    vertex.path,
                    severity=severity_under(repository.settings, "context-window"),
                )
