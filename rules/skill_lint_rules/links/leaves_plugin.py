"""A link leads out of its plugin.

Installing a plugin copies its folder and nothing else, so a link that works in the repository is dead for
every user.

## Setup

```json plugins/rope/.claude-plugin/plugin.json
{"name": "rope"}
```

```markdown docs/rope.md
# Rope
```

## Bad

```markdown plugins/rope/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [about rope](../../../../docs/rope.md).
```

## Good

```markdown plugins/rope/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [about rope](https://example.com/docs/rope.md).
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted
from skill_lint.rulebook.rule import folder_rule
from skill_lint_rules.links._escapes import escapes
from skill_lint_rules.links._links import LINKS


@folder_rule("links/leaves-plugin", "warning", facts=(LINKS,))
def check(repository: Repository) -> Problems:
    for left, (path, link, _, _) in repository.derived_here(escapes):
        if left == "plugin":
            yield Problem(
                f"{quoted(link.written)} is outside the plugin, so it is missing once the plugin is installed.",
                link.span,
                f"Move the file into {quoted(repository.plugin_of(path))}, or link to its web address.",
                path,
            )
