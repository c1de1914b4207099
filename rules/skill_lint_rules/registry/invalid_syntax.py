"""A registry, manifest or tool catalogue is not valid JSON or YAML.

The host cannot read it, so nothing that it lists is loaded. Comments and trailing commas are named as such,
and the rest of the file is still checked. After any other syntax error, the checks that need the file stay
quiet.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.0.0",}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.0.0"}
```
"""

from skill_lint.api import Problems, TaggedData, data_rule
from skill_lint_rules._data_syntax import invalid_syntax
from skill_lint_rules.registry._files import data_files


@data_rule("registry/invalid-syntax", "error", files=data_files)
def check(file: TaggedData) -> Problems:
    return invalid_syntax(file.data, file.tag)
