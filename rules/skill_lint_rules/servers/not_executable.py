"""A server's own program lacks the run bit, so it cannot start.

The bit is read from git's index, since that is what users get; outside git, the file's own mode counts.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

```js server/tides.js
console.log("tides");
```

## Bad

```json .mcp.json
{"mcpServers": {
  "tides": {"command": "${CLAUDE_PLUGIN_ROOT}/server/tides.js"}
}}
```

## Good

```json .mcp.json
{"mcpServers": {
  "tides": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/server/tides.js"]}
}}
```
"""

from skill_lint.api import Problems, Repository, repository_rule
from skill_lint.toolkit import HEADER, Components
from skill_lint_rules._started_files import unrunnable_files


@repository_rule("servers/not-executable", "warning", facts=(HEADER,))
def check(repository: Repository) -> Problems:
    return unrunnable_files(repository, repository.derived(Components).servers, "server")
