"""A hook names an unknown event or handler type, or has the wrong shape.

Claude Code never runs such a hook, so a guard that the skill relies on is silently absent. Add newer events under
`hook-events` of the host in the settings.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
hooks:
  PreToolCall:
    - matcher: Bash
      hooks:
        - type: command
          command: ./check.sh
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
hooks:
  PreToolUse:
    - matcher: Bash
      hooks:
        - type: command
          command: ./check.sh
---
```
"""

from skill_lint.api import MarkdownFile, Problem, Problems, Role, file_rule
from skill_lint.toolkit import CLAUDE_CODE, HOOKS, HookTable, Reading, component_facts
from skill_lint_rules.frontmatter._fields import frontmatter_of, is_outside_plugins
from skill_lint_rules.hosts._report import HOSTED_ROLES, may_be_for_claude_code

_READING = Reading(HOOKS, "frontmatter", "project", CLAUDE_CODE)


@file_rule("hosts/invalid-hook", "warning", roles=HOSTED_ROLES)
def check(file: MarkdownFile) -> Problems:
    frontmatter = frontmatter_of(file.document)
    hooks = frontmatter.root.get(HOOKS) if frontmatter else None
    if not hooks or not may_be_for_claude_code(file):
        return
    table = HookTable(file.document.source, hooks, _READING, component_facts(file.settings)[CLAUDE_CODE])
    yield from (flaw.problem._replace(fix=None) for flaw in table.flaws)
    for handler in table.handlers if file.role is Role.SUBAGENT and is_outside_plugins(file.document.path) else ():
        if (once := handler.node.get("once")) and once.value is True:
            message = "`once` works only in the hooks of a skill, so this hook runs every time."
            yield Problem(message, once.span, "Remove it.")
