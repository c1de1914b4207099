"""A server uses a variable that Claude Code does not set there.

It stays as written, so the server gets a path that does not exist. A project's file has no `${CLAUDE_PLUGIN_ROOT}`,
needs a fallback for `${CLAUDE_PROJECT_DIR}`, and knows nothing of an editor's `${workspaceFolder}`. Declare your own
under `variables` of the host.

## Setup

```js server/tides.js
console.log("tides");
```

## Bad

```json .mcp.json
{"mcpServers": {
  "tides": {"command": "node", "args": ["${workspaceFolder}/server/tides.js"]}
}}
```

## Good

```json .mcp.json
{"mcpServers": {
  "tides": {"command": "node", "args": ["${CLAUDE_PROJECT_DIR:-.}/server/tides.js"]}
}}
```
"""

from skill_lint.api import Problem, Problems, Repository, Span, pattern, quoted, repository_rule
from skill_lint.toolkit import HEADER, Components, span_in
from skill_lint_rules._variables import is_unset, variable_advice

_VARIABLE = pattern(r"\$\{(\w++)\}")


@repository_rule("servers/unset-variable", "warning", facts=(HEADER,))
def check(repository: Repository) -> Problems:
    for server in repository.derived(Components).servers:
        declaration, facts = server.declaration, server.facts
        # A shell expands its own text, from the server's environment.
        shell_texts = [launch.shell_text for launch in server.launches]
        for node in server.node.walk() if declaration.is_for_claude_code else ():
            for found in _VARIABLE.finditer(node.raw) if node not in shell_texts else ():
                name = found[1]
                if name in facts.project_variables and not declaration.is_plugin:
                    advice: str | None = f"Write `${{{name}:-.}}`."
                elif is_unset(repository, name, declaration, facts):
                    advice = variable_advice(name, declaration)
                else:
                    continue
                # Any other name is one that the user is asked to set, such as a key.
                if advice:
                    span = span_in(repository.source(declaration.path), node, Span(*found.span()))
                    message = f"Claude Code does not set {quoted(found[0])} for this server, so it stays as written."
                    yield Problem(message, span, advice, declaration.path)
