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

from skill_lint.api import Problems, TaggedData, data_rule
from skill_lint_rules._data_syntax import invalid_syntax
from skill_lint_rules.schemas._files import whole_files


@data_rule("schemas/invalid-syntax", "error", files=whole_files)
def check(file: TaggedData) -> Problems:
    for problem in invalid_syntax(file.data, file.tag):
        is_unchecked = file.data.fault and file.data.fault.is_limit
        yield problem._replace(severity="info") if is_unchecked else problem
