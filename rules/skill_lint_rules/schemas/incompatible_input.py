"""A step requires a field that the request and the earlier steps give only in another form.

The step's input can never be valid, so the run stops there. The rule compares types and enums, and follows
required keys and list items inwards. It reports a field only if every schema that declares it is in conflict;
`integer` and `number` are not.

## Setup

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

1. Invoke `Skill("sub-tide-reader")`.
2. Invoke `Skill("sub-crossing-advisor")`.
```

```markdown skills/sub-tide-reader.md
---
name: sub-tide-reader
description: One step of the tide advisor.
output_schema:
  properties:
    height_m: {type: number}
---
```

## Bad

```markdown skills/sub-crossing-advisor.md
---
name: sub-crossing-advisor
description: One step of the tide advisor.
input_schema:
  required: [height_m]
  properties:
    height_m: {type: string}
---
```

## Good

```markdown skills/sub-crossing-advisor.md
---
name: sub-crossing-advisor
description: One step of the tide advisor.
input_schema:
  required: [height_m]
  properties:
    height_m: {type: number}
---
```
"""

from typing import NamedTuple

from skill_lint.api import Node, Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint.toolkit import Schema, Shape, listed
from skill_lint_rules.schemas._flow import needs

_MOST_COMPARISONS = 500


class _Conflict(NamedTuple):
    field: str
    wanted: str
    given: str
    wanted_at: Schema
    given_at: Schema


@repository_rule("schemas/incompatible-input", "error")
def check(repository: Repository) -> Problems:
    for need in repository.derived(needs):
        wanted = need.consumer.shape.field(need.name)
        found = [(each, _conflict(need.name, wanted, each.gives(need.name))) for each in need.producers]
        conflicts = [(producer, conflict) for producer, conflict in found if conflict]
        if not conflicts or len(conflicts) < len(found):
            continue
        producer, conflict = conflicts[-1]
        yield Problem(
            f"{quoted(need.step)} requires {quoted(conflict.field)} {conflict.wanted}, "
            f"but {producer.label} {conflict.given}, so the step's input is rejected.",
            conflict.wanted_at.span,
            "Change one of the two schemas so that they agree.",
            conflict.wanted_at.path,
            tuple(
                Related(f"{each.label} {other.given}", other.given_at.span, other.given_at.path)
                for each, other in conflicts
                if other.given_at.path
            ),
        )


def _conflict(name: str, outer_wanted: Shape, outer_given: Shape) -> _Conflict | None:
    """The shallowest conflict. The bound ends recursive schemas."""
    pending = [(name, outer_wanted, outer_given)]
    for (field, wanted, given), _ in zip(pending, range(_MOST_COMPARISONS), strict=False):
        if not wanted.parts or not given.parts:
            continue
        if conflict := _clash(field, wanted, given):
            return conflict
        shared = wanted.types & given.types
        if shared == {"array"} or (given.types == {"array"} and "array" in shared):
            pending.append((f"{field}[]", wanted.items, given.items))
        for key, place in wanted.required.items() if shared == {"object"} else ():
            if key not in given.properties and given.closed_by:
                return _Conflict(field, f"with the key {quoted(key)}", "allows no such key", place, given.closed_by)
            pending.append((f"{field}.{key}", wanted.field(key), given.field(key)))
    return None


def _clash(field: str, wanted: Shape, given: Shape) -> _Conflict | None:
    if wanted.types.isdisjoint(given.types):
        places = _place(wanted, "type"), _place(given, "type")
        return _Conflict(field, f"as {_types(wanted)}", f"gives it as {_types(given)}", *places)
    if wanted.values and given.values and _scalars(wanted.values).isdisjoint(_scalars(given.values)):
        places = _place(wanted, "enum"), _place(given, "enum")
        return _Conflict(field, f"to be {_values(wanted.values)}", f"gives only {_values(given.values)}", *places)
    return None


def _scalars(values: list[Node]) -> set[object]:
    """All lists count as one value, and so do all objects."""
    return {node.kind if node.kind in ("map", "list") else (node.kind, node.value) for node in values}


def _place(shape: Shape, keyword: str) -> Schema:
    return next((part.inner(node) for part, node in shape.keyword(keyword)), shape.parts[0])


def _types(shape: Shape) -> str:
    return listed(map(quoted, sorted(shape.types - {"integer"} if "number" in shape.types else shape.types)), "or")


def _values(values: list[Node]) -> str:
    return listed([quoted(node.raw, 30) for node in values[:5]] + ["others"] * (len(values) > 5), "or")
