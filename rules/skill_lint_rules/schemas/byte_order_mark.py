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

from skill_lint.api import Problems, TaggedData, data_rule
from skill_lint_rules._data_syntax import byte_order_mark
from skill_lint_rules.schemas._files import whole_files


@data_rule("schemas/byte-order-mark", "warning", files=whole_files, fixable="safe")
def check(file: TaggedData) -> Problems:
    return byte_order_mark(file.data, file.tag)
