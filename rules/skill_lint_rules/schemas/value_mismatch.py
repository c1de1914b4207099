"""A `default`, or an item of `enum` or `examples`, does not fit its own schema.

Such a default fails validation once it is filled in, such an enum value can never be used, and such an example
teaches a model output that is rejected. A null or empty `default`, often meant as "no default", is info.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

## Bad

```json skills/tides/tides.schema.json
{"type": "string", "enum": ["en", "vi"], "default": "english"}
```

## Good

```json skills/tides/tides.schema.json
{"type": "string", "enum": ["en", "vi"], "default": "en"}
```
"""

from skill_lint.api import Problems, TaggedData, data_rule
from skill_lint_rules.schemas._files import parts, schema_files
from skill_lint_rules.schemas._values import own_value_problems


@data_rule("schemas/value-mismatch", "warning", files=schema_files)
def check(file: TaggedData) -> Problems:
    return own_value_problems(parts(file), ("default", "const", "enum", "examples"))
