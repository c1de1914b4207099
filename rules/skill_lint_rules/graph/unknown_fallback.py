"""A `fallback_skill` names a skill that does not exist.

Nobody notices until the step fails, and then there is nothing to run in its place. An empty value means
that there is no fallback.

## Setup

```markdown skills/main.md
---
name: crossing
description: Plans a crossing.
---
```

```markdown skills/sub-advice.md
---
name: sub-advice
description: Advises on the crossing.
---
```

## Bad

```markdown skills/sub-tides.md
---
name: sub-tides
description: Reads the tide table.
fallback_skill: sub-almanac
---
```

## Good

```markdown skills/sub-tides.md
---
name: sub-tides
description: Reads the tide table.
fallback_skill: sub-advice
---
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted, repository_rule
from skill_lint.toolkit import CALLS
from skill_lint_rules.graph._unknown import advice, unresolved


@repository_rule("graph/unknown-fallback", "error", facts=(CALLS,))
def check(repository: Repository) -> Problems:
    for edge in repository.derived(unresolved):
        if edge.kind == "fallback" and edge.name.lower() != "none":
            yield Problem(
                f"The fallback {quoted(edge.name)} is not a skill, so nothing runs when "
                f"{quoted(edge.source.name)} fails.",
                edge.span,
                advice(repository, edge, "Name an existing skill, or leave the value empty."),
                edge.path,
            )
