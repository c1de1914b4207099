"""A required key is not among the properties, and looks like a mistake.

If a property has nearly the same name, data that uses the property is rejected. If `additionalProperties` is
false, the key is both required and forbidden, so no value can ever pass: that is an error. Any other required
key may go undescribed.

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
  "type": "object",
  "required": ["hieght_m"],
  "properties": {"height_m": {"type": "number"}}
}
```

## Good

```json skills/tides/tides.schema.json
{
  "type": "object",
  "required": ["height_m"],
  "properties": {"height_m": {"type": "number"}}
}
```
"""

from skill_lint.api import Problem, Problems, Related, TaggedData, data_rule, quoted
from skill_lint.toolkit import Schema
from skill_lint_rules.schemas._files import parts, schema_files
from skill_lint_rules.schemas._names import extension, near_miss

_MOST_PER_SCHEMA = 50
_BRANCHES = ("allOf", "anyOf", "oneOf", "if", "then", "else", "not")


@data_rule("schemas/misspelt-required", "warning", files=schema_files)
def check(file: TaggedData) -> Problems:
    for part in parts(file):
        required = part.node.get("required")
        if not required or not (shape := part.shape).is_whole:
            continue
        unknown = [item for item in required.items if item.string and item.raw not in shape.properties]
        spare = [name for name in shape.properties if name not in shape.required] if unknown else []
        for item in unknown[:_MOST_PER_SCHEMA]:
            meant = near_miss(item.raw, spare, 0.8) or extension(item.raw, spare)
            # A branch of `allOf` or `then` may require what the schema around it describes.
            if part.outer and _is_branch(part, part.outer) and _is_described(item.raw, part):
                meant = None
            if not meant and not shape.closed_by:
                continue
            outcome = (
                "no other key is allowed, so no value can pass"
                if shape.closed_by
                else f"data that has {quoted(meant)} instead is rejected"
            )
            yield Problem(
                f"The required key {quoted(item.raw)} is not among the properties, and {outcome}.",
                item.span,
                f"Use the same name for it and for {quoted(meant)}." if meant else "Add the property, or drop the key.",
                related=(Related("the similar property", shape.properties[meant][0].span),) if meant else (),
                severity="error" if shape.closed_by else None,
            )


def _is_branch(part: Schema, outer: Schema) -> bool:
    return any(value.span.covers(part.span.start) for key, value in outer.node.pairs if key.raw in _BRANCHES)


def _is_described(name: str, part: Schema) -> bool:
    return any(name in each.shape.properties for each in part.enclosing())
