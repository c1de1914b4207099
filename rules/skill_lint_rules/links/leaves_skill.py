"""A link leads out of its skill's folder.

Skills are copied, zipped and uploaded one folder at a time, and the link is dead wherever this one is installed
alone. That is often accepted, as between the skills of one plugin, so this is advice.

## Setup

```markdown docs/rope.md
# Rope
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [about rope](../../docs/rope.md).
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [about rope](https://example.com/docs/rope.md).
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted
from skill_lint.toolkit import folder_rule
from skill_lint_rules.links._escapes import escapes
from skill_lint_rules.links._links import LINKS


@folder_rule("links/leaves-skill", "info", facts=(LINKS,))
def check(repository: Repository) -> Problems:
    for left, (path, link, _, _) in repository.derived_here(escapes):
        if left == "skill":
            yield Problem(
                f"{quoted(link.written)} is outside the skill, so it is missing where the skill is installed alone.",
                link.span,
                "Move the file into the skill, or link to its web address.",
                path,
            )
