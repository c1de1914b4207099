"""A server starts a file that does not exist.

The plugin installs and validates, and the server never connects. A file that git ignores, or in a folder that a build
makes, is left alone, unless a marketplace installs the plugin from this repository and no hook could build it. Then an
ignored one is info.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

```json .mcp.json
{"mcpServers": {
  "tides": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/server/tides.js"]}
}}
```

## Bad

```js server/tide.js
console.log("tides");
```

## Good

```js server/tides.js
console.log("tides");
```
"""

from skill_lint.api import Problems, Repository, repository_rule
from skill_lint.toolkit import HEADER, Components
from skill_lint_rules._started_files import missing_files


@repository_rule("servers/missing-file", "warning", facts=(HEADER,))
def check(repository: Repository) -> Problems:
    return missing_files(repository, repository.derived(Components).servers, "server")
