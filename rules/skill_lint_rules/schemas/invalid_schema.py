"""A schema does not fit the meta-schema of its draft.

A validator either rejects the whole schema or fails when it reaches the faulty keyword. A schema that names no
draft is held to 2020-12, or to the older draft whose syntax it uses.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

## Bad

```json skills/tides/tides.schema.json
{"type": "object", "properties": {"height_m": "number"}}
```

## Good

```json skills/tides/tides.schema.json
{"type": "object", "properties": {"height_m": {"type": "number"}}}
```
"""

from skill_lint.api import Problems, TaggedData, data_rule
from skill_lint_rules.schemas._files import roots, schema_files


@data_rule("schemas/invalid-schema", "error", files=schema_files)
def check(file: TaggedData) -> Problems:
    for root in roots(file):
        for problem in root.problems:
            yield problem._replace(message=f"Validators reject this {root.draft} schema: {problem.message}.")
