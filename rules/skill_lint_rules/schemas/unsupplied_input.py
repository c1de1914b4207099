"""A step requires a field that neither the request nor an earlier step gives.

It is an error where that is certain: the request and every earlier step have a schema, and all of them forbid
other keys. It is a warning where one of them gives a field of nearly the same name. An earlier step's whole
output also counts, under a word of its name, such as `evidence` for `sub-evidence-collector`.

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
  required: [heightM]
  properties:
    heightM: {type: number}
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

from skill_lint.api import Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint_rules.schemas._flow import needs
from skill_lint_rules.schemas._names import near_miss

_MOST_RELATED = 10


@repository_rule("schemas/unsupplied-input", "warning")
def check(repository: Repository) -> Problems:
    for need in repository.derived(needs):
        if need.producers:
            continue
        own = need.consumer.shape.properties
        offered = {name: each for each in need.others for name in each.schema.shape.properties if name not in own}
        meant = near_miss(need.name, offered)
        if meant:
            label, schema, _ = offered[meant]
            places = [(f"{label} gives {quoted(meant)}", schema.shape.properties[meant][0])]
            advice = f"Did you mean {quoted(meant)}, which {label} gives?"
        elif need.is_closed:
            places = [
                (f"{label} allows no other key", schema.shape.closed_by or schema) for label, schema, _ in need.others
            ]
            advice = "Add the field to the request or to an earlier step's output, or make it optional."
        else:
            continue
        verb = "can give" if need.is_closed else "declares"
        yield Problem(
            f"{quoted(need.step)} requires {quoted(need.name)}, which neither the request nor an earlier step {verb}.",
            need.place.span,
            advice,
            need.place.path,
            tuple(Related(note, place.span, place.path) for note, place in places[-_MOST_RELATED:] if place.path),
            severity="error" if need.is_closed else None,
        )
