r"""A JSON registry starts with a byte order mark.

Some Windows tools put three invisible bytes before the first `{`. `JSON.parse` and Python's `json.load`
then reject the file. It is an error for Codex and Gemini CLI, which do, and in the hooks or server file of a
Claude Code plugin.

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

from skill_lint.api import Problems, Severity
from skill_lint.toolkit import TaggedFile, all_kinds, basic_problems, family_of, reported_by, source_rule

_ID = "registry/byte-order-mark"


@source_rule(_ID, "warning", files=reported_by(_ID), sees_faults=True, fixable="safe")
def check(file: TaggedFile) -> Problems:
    is_refused = all_kinds()[file.tag].refuses_mark or family_of(file.source.path) in ("codex", "gemini")
    severity: Severity | None = "error" if is_refused else None
    return (problem._replace(severity=severity) for problem in basic_problems(file.parsed, file.tag, _ID))
