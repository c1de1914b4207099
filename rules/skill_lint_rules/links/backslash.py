r"""A link separates folders with backslashes.

Only Windows takes a backslash for a separator. Everywhere else it is part of the file's name.

## Setup

```markdown skills/knots/references/hitches.md
# Hitches

## Clove hitch
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the hitches](references\hitches.md).
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the hitches](references/hitches.md).
```
"""

from skill_lint.api import Edit, Problem, Problems, Repository, quoted, safe_fix
from skill_lint.toolkit import folder_rule
from skill_lint_rules.links._links import LINKS, followed_links


@folder_rule("links/backslash", "warning", facts=(LINKS,), fixable="safe")
def check(repository: Repository) -> Problems:
    for path, link, _, slashed in repository.derived_here(followed_links):
        if slashed:
            corrected = slashed.replace("//", "/")
            yield Problem(
                f"{quoted(link.written)} has backslashes, so the link works only on Windows.",
                link.span,
                f"Write {quoted(corrected)}.",
                path,
                fix=safe_fix("Use forward slashes", Edit(link.span, corrected)),
            )
