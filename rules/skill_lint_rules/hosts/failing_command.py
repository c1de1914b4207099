"""A command that runs as the skill loads is expected to fail at times, and has no fallback.

`2>/dev/null` hides the message, but not the exit status, and Claude Code cancels the whole invocation when such a
command fails. Only `ls` and `cat` are checked, which fail for any one file that is absent.

## Bad

```markdown .claude/commands/tides.md
---
description: Reads the tide table.
---

Tables: !`ls tides.csv tides.json 2>/dev/null`
```

## Good

```markdown .claude/commands/tides.md
---
description: Reads the tide table.
---

Tables: !`ls tides.csv tides.json 2>/dev/null || true`
```
"""

from skill_lint.api import MarkdownFile, Problem, Problems, Role, Span, file_rule, pattern
from skill_lint_rules.hosts._loading import commands_run_at_load

# The last command decides the status. With options alone, it names no file that could be absent.
_SILENCED_LAST = pattern(
    r"(?:^|[;&\n])[ \t]*+(?P<command>(?P<program>ls|cat)(?: ++-\w++)*+ ++[^;&|\n]{1,500}?2> ?/dev/null)\s*+\Z"
)


@file_rule("hosts/failing-command", "warning", roles=(Role.SKILL, Role.COMMAND))
def check(file: MarkdownFile) -> Problems:
    for found in commands_run_at_load(file):
        if last := _SILENCED_LAST.search(found[1]):
            yield Problem(
                f"`{last['program']}` still fails if a file is absent, and Claude Code then cancels the {file.role}.",
                Span(*last.span("command")).shift(found.start(1)),
                "End the command with `|| true`.",
            )
