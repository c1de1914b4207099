"""A hook starts a script directly, and the script lacks the run bit.

The hook fails on every event. The bit is read from git's index, since that is what users get; outside git, the
file's own mode counts.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

```sh hooks/log.sh
date
```

## Bad

```json hooks/hooks.json
{"hooks": {"PreToolUse": [{"hooks": [
  {"type": "command", "command": "\\"${CLAUDE_PLUGIN_ROOT}/hooks/log.sh\\""}
]}]}}
```

## Good

```json hooks/hooks.json
{"hooks": {"PreToolUse": [{"hooks": [
  {"type": "command", "command": "sh \\"${CLAUDE_PLUGIN_ROOT}/hooks/log.sh\\""}
]}]}}
```
"""

from skill_lint.api import Problems, Repository, repository_rule
from skill_lint.toolkit import HEADER, Components
from skill_lint_rules._started_files import unrunnable_files


@repository_rule("hooks/not-executable", "warning", facts=(HEADER,))
def check(repository: Repository) -> Problems:
    return unrunnable_files(repository, repository.derived(Components).hooks, "hook")
