"""A hook starts a script that does not exist.

It fails on every event, and Python's exit code for a missing file even blocks the tool call. A script that the
command first tests for, one that git ignores or in a folder that a build makes, and one of a template are left alone.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

```json hooks/hooks.json
{"hooks": {"PreToolUse": [{"hooks": [
  {"type": "command", "command": "sh \\"${CLAUDE_PLUGIN_ROOT}/hooks/log.sh\\""}
]}]}}
```

## Bad

```sh hooks/logs.sh
date
```

## Good

```sh hooks/log.sh
date
```
"""

from skill_lint.api import Problems, Repository, repository_rule
from skill_lint.toolkit import HEADER, Components
from skill_lint_rules._started_files import missing_files


@repository_rule("hooks/missing-script", "warning", facts=(HEADER,))
def check(repository: Repository) -> Problems:
    return missing_files(repository, repository.derived(Components).hooks, "hook")
