r"""A JSON registry starts with a byte order mark.

Some Windows tools put three invisible bytes before the first `{`. `JSON.parse` and Python's `json.load`
then reject the file.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .claude-plugin/plugin.json escaped
\xef\xbb\xbf{"name": "sailing", "version": "1.0.0"}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.0.0"}
```
"""

from skill_lint.api import Problems, TaggedData, data_rule
from skill_lint_rules._data_syntax import byte_order_mark
from skill_lint_rules.registry._files import data_files


@data_rule("registry/byte-order-mark", "warning", files=data_files, fixable="safe")
def check(file: TaggedData) -> Problems:
    return byte_order_mark(file.data, file.tag)
