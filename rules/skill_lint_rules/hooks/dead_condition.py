"""A handler's `if` can never hold, so the handler never runs.

Claude Code evaluates it only on the events of a tool call, and it holds exactly one permission rule.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

## Bad

```json hooks/hooks.json
{"hooks": {"Stop": [{"hooks": [
  {"type": "command", "command": "date", "if": "Bash(git *)"}
]}]}}
```

## Good

```json hooks/hooks.json
{"hooks": {"PreToolUse": [{"hooks": [
  {"type": "command", "command": "date", "if": "Bash(git *)"}
]}]}}
```
"""

from skill_lint.api import Node, Problem, Problems, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import HEADER, Components, DeclaredHook

_RULE = pattern(r"(?s)([\w*-]++)(?:\(.*\))?")
_SECOND_RULE = pattern(r"\)\s*+(?:\|\|?|&&|,|or|and)?\s*+[A-Z]\w*+\(")
_PLAIN = pattern(r"[A-Za-z|]+")


@repository_rule("hooks/dead-condition", "warning", facts=(HEADER,))
def check(repository: Repository) -> Problems:
    for hook in repository.derived(Components).hooks:
        condition = hook.handler.node.get("if") if hook.declaration.is_for_claude_code else None
        if condition and condition.string and (fault := _fault(hook, condition)):
            yield Problem(f"{fault[0]}, so the handler never runs.", condition.span, fault[1], hook.declaration.path)


def _fault(hook: DeclaredHook, condition: Node) -> tuple[str, str] | None:
    event, text, matcher = hook.handler.event.raw, condition.raw.strip(), hook.handler.matcher
    if event not in hook.facts.tool_events:
        return f"`{event}` has no tool call for `if` to test", "Remove `if`, and decide in the command."
    rule = _RULE.fullmatch(text)
    if not rule or _SECOND_RULE.search(text):
        return f"{quoted(text)} is not one permission rule", "Give each rule, such as `Bash(git *)`, its own handler."
    # The rules of other tools cover several: `Edit` also stands for `Write`.
    if rule[1] == "Bash" and matcher and _PLAIN.fullmatch(matcher.raw) and "Bash" not in matcher.raw.split("|"):
        return f"The matcher {quoted(matcher.raw)} lets no call of `Bash` through", "Add `Bash` to the matcher."
    return None
