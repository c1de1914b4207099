r"""A JSON schema, or an example that is tied to one, starts with a byte order mark.

`JSON.parse` and Python's `json.load` reject such a file.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

## Bad

```json skills/tides/tides.schema.json escaped
\xef\xbb\xbf{"type": "object"}
```

## Good

```json skills/tides/tides.schema.json
{"type": "object"}
```
"""

from skill_lint.api import Problems
from skill_lint.toolkit import TaggedFile, basic_problems, reported_by, source_rule

_ID = "schemas/byte-order-mark"


@source_rule(_ID, "warning", files=reported_by(_ID), sees_faults=True, fixable="safe")
def check(file: TaggedFile) -> Problems:
    return basic_problems(file.parsed, file.tag, _ID)
