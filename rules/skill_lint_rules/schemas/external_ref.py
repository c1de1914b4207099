"""A `$ref` leads out of the repository.

skill-lint opens no connection and reads no file outside the root, so values that depend on the reference are
not checked. The schema also works only where that address can be reached.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

## Bad

```json skills/tides/tides.schema.json
{
  "properties": {"height_m": {"$ref": "https://example.com/units.json"}},
  "$defs": {"metres": {"type": "number"}}
}
```

## Good

```json skills/tides/tides.schema.json
{
  "properties": {"height_m": {"$ref": "#/$defs/metres"}},
  "$defs": {"metres": {"type": "number"}}
}
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted, repository_rule
from skill_lint_rules.schemas._references import references

_PLACES = {"remote": "is not the `$id` of a schema in the repository", "outside": "lies outside the linted files"}


@repository_rule("schemas/external-ref", "info", strict="warning")
def check(repository: Repository) -> Problems:
    for origin, written, target in repository.derived(references):
        if target.status in _PLACES:
            yield Problem(
                f"The reference {quoted(written.raw)} {_PLACES[target.status]}, so it is not followed.",
                written.span,
                "Keep a copy of the schema in the repository, with that `$id` or under a relative path.",
                origin.path,
            )
