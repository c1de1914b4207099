"""A key is repeated in a schema, or in an example that is tied to one.

Most readers keep the last value and say nothing, so the first constraint or property is lost. A key that is
repeated with the same value is safe to remove.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

## Bad

```json skills/tides/tides.schema.json
{"type": "object", "title": "Tides", "type": "object"}
```

## Good

```json skills/tides/tides.schema.json
{"type": "object", "title": "Tides"}
```
"""

from skill_lint.api import Problems
from skill_lint.toolkit import TaggedFile, basic_problems, reported_by, source_rule

_ID = "schemas/duplicate-key"


@source_rule(_ID, "error", files=reported_by(_ID), sees_faults=True, fixable="safe")
def check(file: TaggedFile) -> Problems:
    return basic_problems(file.parsed, file.tag, _ID)
