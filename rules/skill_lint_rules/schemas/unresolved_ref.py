"""A `$ref` leads to nothing.

Validation fails with an exception when it gets there. A reference resolves within its file, to the `$id` of any
schema in the repository, or to a file by its relative path.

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
  "properties": {"height_m": {"$ref": "#/$defs/meters"}},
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

from skill_lint.api import Problem, Problems, Repository, did_you_mean, quoted, repository_rule
from skill_lint.toolkit import repeated_key
from skill_lint_rules.schemas._references import references

_REASONS = {
    "no-file": ("names no file or `$id` of the repository", "Correct the path, or add the schema."),
    "markdown": ("names a Markdown file, not a schema", "Put the schema in a JSON or YAML file."),
    "no-id": ("is not the `$id` of any schema in the repository", "Correct it, or give the schema that `$id`."),
    "no-fragment": ("points at a part that the schema does not have", "Correct the pointer, or add the definition."),
}
_MOST_SUGGESTIONS = 100


@repository_rule("schemas/unresolved-ref", "error")
def check(repository: Repository) -> Problems:
    broken = (each for each in repository.derived(references) if each.target.status in _REASONS)
    for index, (origin, written, target) in enumerate(broken):
        reason, remedy = _REASONS[target.status]
        address, mark, fragment = written.raw.partition("#")
        is_pointer = target.status == "no-fragment"
        choices = (address + each if is_pointer else each + mark + fragment for each in target.choices)
        advice = did_you_mean(written.raw, choices, 0.75) if index < _MOST_SUGGESTIONS else ""
        message = f"The reference {quoted(written.raw)} {reason}, so validation fails there."
        cause = repeated_key(repository.source(target.path), target.lost_key) if target.lost_key else None
        yield Problem(message, written.span, cause.help if cause else advice or remedy, origin.path, cause=cause)
