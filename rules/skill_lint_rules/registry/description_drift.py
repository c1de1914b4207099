"""A registry describes a skill or plugin in other words than it does itself.

That is often on purpose, since a catalogue wants a shorter text. It can also mean that one of the two is
out of date.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

```json .claude-plugin/plugin.json
{"name": "sailing", "description": "Knots and tides."}
```

## Bad

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./", "description": "Knots."}
  ]
}
```

## Good

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./", "description": "Knots and tides."}
  ]
}
```
"""

from skill_lint.api import Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint_rules.registry._entries import drifted


@repository_rule("registry/description-drift", "info", strict_only=True)
def check(repository: Repository) -> Problems:
    for _, entry, copy, original in drifted(repository, "description"):
        yield Problem(
            f"The description of {quoted(entry.name)} differs from the one in {quoted(original.path)}.",
            copy.span,
            "Check that neither is out of date.",
            copy.path,
            (Related("its own description", original.span, original.path),),
        )
