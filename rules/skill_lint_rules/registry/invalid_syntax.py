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

from skill_lint.api import Problems
from skill_lint.toolkit import UNREAD, TaggedFile, basic_problems, family_of, reported_by, source_rule

_ID = "registry/invalid-syntax"


@source_rule(_ID, "error", files=reported_by(_ID), sees_faults=True)
def check(file: TaggedFile) -> Problems:
    source = file.source
    for problem in basic_problems(file.parsed, file.tag, _ID):
        # These hosts put a replacement character for a stray byte, and read on.
        is_stray = source.slice(problem.span) != source.exact[slice(*problem.span)] and not file.data.fault
        yield (
            problem._replace(severity="warning")
            if (is_stray and family_of(source.path) in ("claude", "gemini")) or file.tag == UNREAD.noun
            else problem
        )
