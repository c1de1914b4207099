"""A server's file is not reached from the plugin's root, or lies outside the plugin.

Servers start in the user's project, and installing copies the plugin's folder alone. The fix starts the path at
`${CLAUDE_PLUGIN_ROOT}`. It is unsafe where the same `.mcp.json` also serves the repository as a project.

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
  "tides": {"command": "node", "args": ["./server/tides.js"]}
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
from skill_lint_rules._started_files import unreachable_files


@repository_rule("servers/unreachable-file", "warning", facts=(HEADER,), fixable="both")
def check(repository: Repository) -> Problems:
    return unreachable_files(repository, repository.derived(Components).servers, "server")
