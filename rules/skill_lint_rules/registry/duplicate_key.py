"""A key occurs twice in one object of a registry.

JSON readers silently keep the last value, and most YAML readers reject the file. A JSON key that is
repeated with the same value does no harm yet, so it is a warning. An exact repeat is removed by the fix.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.0.0", "version": "1.0.0"}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.0.0"}
```
"""

from skill_lint.api import Problems, TaggedData, data_rule
from skill_lint_rules._data_syntax import duplicate_keys
from skill_lint_rules.registry._files import data_files


@data_rule("registry/duplicate-key", "error", files=data_files, fixable="safe")
def check(file: TaggedData) -> Problems:
    return duplicate_keys(file.data, file.tag)
