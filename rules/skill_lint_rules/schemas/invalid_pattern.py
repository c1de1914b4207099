r"""A `pattern`, or a key of `patternProperties`, is not a regular expression.

Validators refuse the schema, or fail when they reach it. Patterns are read as ECMA-262, so `\p{L}` and
`(?<name>...)` are fine.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

## Bad

```json skills/tides/tides.schema.json
{"type": "string", "pattern": "^([0-9]{2}:[0-9]{2}$"}
```

## Good

```json skills/tides/tides.schema.json
{"type": "string", "pattern": "^[0-9]{2}:[0-9]{2}$"}
```
"""

from skill_lint.api import Problem, Problems, TaggedData, data_rule, quoted
from skill_lint_rules.schemas._files import parts, schema_files


@data_rule("schemas/invalid-pattern", "error", files=schema_files)
def check(file: TaggedData) -> Problems:
    for part in parts(file):
        for written, reason in part.broken_patterns():
            yield Problem(
                f"The pattern {quoted(written.raw)} cannot be used, because it {reason}.",
                written.span,
                "Correct it. A bracket or another special character that stands for itself needs a backslash.",
            )
