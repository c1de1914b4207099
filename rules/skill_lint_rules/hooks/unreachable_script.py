"""A hook's script is not reached from the plugin's root, or lies outside the plugin.

Hooks start in the user's project, and installing copies the plugin's folder alone. A relative path is reported only
if the plugin or the skill has that file. In a plugin, the fix starts it at `${CLAUDE_PLUGIN_ROOT}`.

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
  {"type": "command", "command": "sh ./hooks/log.sh"}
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
from skill_lint_rules._started_files import unreachable_files


@repository_rule("hooks/unreachable-script", "warning", facts=(HEADER,), fixable="both")
def check(repository: Repository) -> Problems:
    return unreachable_files(repository, repository.derived(Components).hooks, "hook")
