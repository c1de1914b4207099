"""A plugin's server or hook uses a `user_config` key that its manifest does not declare.

The user is never asked for the value, so the server or the hook cannot start.

## Setup

```json .mcp.json
{"mcpServers": {
  "tides": {"type": "http", "url": "https://example.org/${user_config.port}"}
}}
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

## Good

```json .claude-plugin/plugin.json
{
  "name": "sailing",
  "userConfig": {"port": {"type": "string", "title": "Port", "description": "Your home port."}}
}
```
"""

from skill_lint.api import Problem, Problems, Repository, Span, did_you_mean, pattern, quoted, repository_rule
from skill_lint.toolkit import HEADER, Components, span_in

_OPTION = pattern(r"\$\{user_config\.([\w-]++)\}")


@repository_rule("servers/undeclared-option", "warning", facts=(HEADER,))
def check(repository: Repository) -> Problems:
    components = repository.derived(Components)
    users = [(server.declaration, server.node) for server in components.servers]
    users += [(hook.declaration, hook.handler.node) for hook in components.hooks]
    for declaration, value in users:
        if not (plugin := components.plugin_of(declaration)):
            continue
        options = plugin.options
        for node in value.walk():
            for found in (found for found in _OPTION.finditer(node.raw) if found[1] not in options):
                yield Problem(
                    f"{quoted(found[1])} is not declared in the plugin's `userConfig`, so it never has a value.",
                    span_in(repository.source(declaration.path), node, Span(*found.span(1))),
                    did_you_mean(found[1], options) or "Declare it under `userConfig` in the manifest.",
                    declaration.path,
                )
