"""A schema, or an example that is tied to one, is not valid JSON or YAML.

Nothing can be validated with it. The checks that need the file stay quiet until it parses.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

## Bad

```json skills/tides/tides.schema.json
{"type": "object", "properties": {}}}
```

## Good

```json skills/tides/tides.schema.json
{"type": "object", "properties": {}}
```
"""

from skill_lint.api import Problems
from skill_lint.toolkit import TaggedFile, basic_problems, reported_by, source_rule

_ID = "schemas/invalid-syntax"


@source_rule(_ID, "error", files=reported_by(_ID), sees_faults=True)
def check(file: TaggedFile) -> Problems:
    is_unchecked = file.data.fault and file.data.fault.is_limit
    for problem in basic_problems(file.parsed, file.tag, _ID):
        yield problem._replace(severity="info") if is_unchecked else problem
