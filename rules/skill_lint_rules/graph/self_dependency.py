"""A skill or a plugin depends on itself.

It can never be loaded after itself. Usually the line was copied from another skill. A skill that is its own
fallback only repeats the failure, which is a warning.

A skill that is named after the package which it installs may list that package.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
dependencies: [knots]
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
dependencies: [ropes]
---
```

```markdown skills/ropes/SKILL.md
---
name: ropes
description: Picks a rope for a load.
---
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted, repository_rule
from skill_lint.toolkit import CALLS

_FAULTS = {
    "dependency": "depends on itself, so it can never be loaded",
    "sub-skill": "is listed as its own sub-skill, so it would run without end",
    "fallback": "is its own fallback, so a failure is only repeated",
}


@repository_rule("graph/self-dependency", "error", facts=(CALLS,))
def check(repository: Repository) -> Problems:
    for edge in repository.graph.edges:
        if edge.target is edge.source and edge.kind in _FAULTS:
            yield Problem(
                f"{quoted(edge.source.name)} {_FAULTS[edge.kind]}.",
                edge.span,
                "Remove the name, or replace it with the one that was meant.",
                edge.path,
                severity="warning" if edge.kind == "fallback" else None,
            )
