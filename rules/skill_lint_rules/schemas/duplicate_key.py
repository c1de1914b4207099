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

from skill_lint.api import Problems, TaggedData, data_rule
from skill_lint_rules._data_syntax import duplicate_keys
from skill_lint_rules.schemas._files import whole_files


@data_rule("schemas/duplicate-key", "error", files=whole_files, fixable="safe")
def check(file: TaggedData) -> Problems:
    return duplicate_keys(file.data, file.tag)
