"""A hook's timeout looks as if it were written in the wrong unit.

Most hosts count seconds, so `5000` lets a stuck hook block the session for 83 minutes. Gemini CLI counts
milliseconds. The fix converts the number, and is unsafe because a long wait may be meant.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

## Bad

```json hooks/hooks.json
{"hooks": {"PreToolUse": [{"hooks": [
  {"type": "command", "command": "date", "timeout": 5000}
]}]}}
```

## Good

```json hooks/hooks.json
{"hooks": {"PreToolUse": [{"hooks": [
  {"type": "command", "command": "date", "timeout": 5}
]}]}}
```
"""

from skill_lint.api import Edit, Problem, Problems, Repository, repository_rule, unsafe_fix
from skill_lint.toolkit import HEADER, Components

_HOUR = 3600


@repository_rule("hooks/timeout-unit", "warning", facts=(HEADER,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    for declaration, facts, handler in repository.derived(Components).hooks:
        timeout = handler.node.get(facts.hook_timeout)
        if not timeout or timeout.kind != "number" or not 0 < timeout.value < 10**9:
            continue
        value = timeout.value
        if not facts.hook_timeout_in_seconds and value <= 60:
            outcome, meant = "is in milliseconds, so the hook is stopped almost at once", value * 1000
        elif facts.hook_timeout_in_seconds and value >= 1000 and value % 500 == 0:
            outcome, meant = f"is in seconds, so a stuck hook is waited on for {_duration(value)}", value / 1000
        else:
            continue
        fix = unsafe_fix(f"Write {meant:g}", Edit(timeout.span, f"{meant:g}"))
        yield Problem(
            f"The timeout {timeout.raw} {outcome}.", timeout.span, f"Write {meant:g}.", declaration.path, fix=fix
        )


def _duration(seconds: float) -> str:
    return f"{seconds / 60:.0f} minutes" if seconds < 2 * _HOUR else f"{seconds / _HOUR:.0f} hours"
