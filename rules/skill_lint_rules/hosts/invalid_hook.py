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

from skill_lint.api import MarkdownFile, Node, Problem, Problems, Role, Span, did_you_mean, file_rule, quoted
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.text.wording import listed
from skill_lint_rules.frontmatter._fields import frontmatter_of
from skill_lint_rules.hosts._report import (
    HOSTED_ROLES,
    may_be_for_claude_code,
)

_SHAPE = "Give a list of items, each with an optional `matcher` and a `hooks` list of handlers."


@file_rule("hosts/invalid-hook", "warning", roles=HOSTED_ROLES)
def check(file: MarkdownFile) -> Problems:
    frontmatter = frontmatter_of(file.document)
    hooks = frontmatter.root.get("hooks") if frontmatter else None
    if not hooks or not may_be_for_claude_code(file):
        return
    events = hosts_for(file.settings).claude_code.hook_events
    for event, groups in hooks.pairs:
        if event.raw not in events:
            advice = did_you_mean(event.raw, events, 0.6) or "Use an event such as `PreToolUse` or `Stop`."
            yield Problem(
                f"{quoted(event.raw)} is not a hook event of Claude Code, so it never fires.", event.span, advice
            )
        elif groups.kind not in ("list", "null") and groups.style != "recovered":
            yield Problem(f"The hooks of `{event.raw}` are not a list, so they never run.", event.span, _SHAPE)
        for group in groups.items:
            for handler in (group.get("hooks") or group).items or (group,):
                yield from _handler(handler, file)


def _handler(handler: Node, file: MarkdownFile) -> Problems:
    types, kind = hosts_for(file.settings).claude_code.hook_types, handler.get("type")
    choices = f"Use {listed(map(quoted, types), 'or')}."
    if not kind:
        line = file.document.source.line_at(handler.span.start)
        span = Span(handler.span.start, min(line.end, handler.span.end))
        yield Problem("The hook has no handler with a `type`, so it never runs.", span, _SHAPE)
    elif kind.raw not in types:
        message = f"{quoted(kind.raw)} is not a type of hook handler, so it never runs."
        yield Problem(message, kind.span, did_you_mean(kind.raw, types) or choices)
    if file.role is Role.SUBAGENT and (once := handler.key("once")):
        yield Problem(
            "`once` works only in the hooks of a skill, so this hook runs every time.", once.span, "Remove it."
        )
