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

from skill_lint.api import Problems
from skill_lint.kinds.checks import basic_problems
from skill_lint.kinds.table import reported_by
from skill_lint.rulebook.rule import source_rule
from skill_lint.rulebook.subjects import TaggedFile

_ID = "registry/duplicate-key"


@source_rule(_ID, "error", files=reported_by(_ID), sees_faults=True, fixable="safe")
def check(file: TaggedFile) -> Problems:
    return basic_problems(file.parsed, file.tag, _ID)
