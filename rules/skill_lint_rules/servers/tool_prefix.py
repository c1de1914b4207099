"""A plugin names its own server's tools without the plugin's prefix.

They are called `mcp__plugin_<plugin>_<server>__<tool>`, so the short name matches nothing in `allowed-tools`, in a
subagent's `tools` or in a hook. A list that has both forms is left alone. The fix is unsafe because the user's own
server of that name may be meant, and is withheld if the text below would keep the short name.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

```json .mcp.json
{"mcpServers": {
  "tides": {"type": "http", "url": "https://example.org/mcp"}
}}
```

## Bad

```markdown commands/tide.md
---
description: Gives the next tide.
allowed-tools: mcp__tides__next
---
```

## Good

```markdown commands/tide.md
---
description: Gives the next tide.
allowed-tools: mcp__plugin_sailing_tides__next
---
```
"""

from skill_lint.api import (
    Edit,
    Node,
    Problem,
    Problems,
    Repository,
    Role,
    Span,
    pattern,
    quoted,
    repository_rule,
    unsafe_fix,
)
from skill_lint.toolkit import HEADER, MCP, Components, project_of

_SERVER = pattern(r"(?<![\w-])mcp__((?:[A-Za-z0-9-]|_(?!_))++)")
_UNUSABLE = pattern(r"[^A-Za-z0-9_-]")
_KEYS = ("allowed-tools", "disallowed-tools", "tools", "disallowedTools")


@repository_rule("servers/tool-prefix", "warning", facts=(HEADER,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    components = repository.derived(Components)
    # By plugin and by the server's name: its full name.
    own: dict[str | None, dict[str, str]] = {}
    for declaration, _, name, _ in components.servers:
        if (plugin := components.plugin_of(declaration)) and declaration.reading.holds == MCP:
            own.setdefault(declaration.home, {})[name.raw] = f"plugin:{plugin.name}:{name.raw}"
    for path, role in repository.layout.roles.items() if own else ():
        names = own.get(repository.plugin_of(path))
        if names and role in (Role.SKILL, Role.COMMAND, Role.SUBAGENT) and project_of(path) is None:
            for value in filter(None, map(repository.fact(HEADER, path).root.get, _KEYS)):
                yield from _short_names(repository, path, value, names)
    for declaration, _, handler in components.hooks:
        if components.plugin_of(declaration) and (names := own.get(declaration.home)):
            if handler.matcher:
                yield from _short_names(repository, declaration.path, handler.matcher, names)
            if handler.type == "mcp_tool" and (server := handler.node.get("server")) and server.raw in names:
                message = f"{quoted(server.raw)} lacks the plugin's prefix, so the hook finds no server."
                yield Problem(message, server.span, f"Write {quoted(names[server.raw])}.", declaration.path)


def _short_names(repository: Repository, path: str, value: Node, names: dict[str, str]) -> Problems:
    if not any("mcp__" in node.raw for node in value.walk()):
        return
    full = {_UNUSABLE.sub("_", short): _UNUSABLE.sub("_", long) for short, long in names.items()}
    text = repository.source(path).text
    uses = list(_SERVER.finditer(text, *value.span))
    written = {use[1] for use in uses}
    if short := [use for use in uses if use[1] in full and full[use[1]] not in written]:
        edits = (Edit(Span(*use.span(1)), full[use[1]]) for use in short)
        is_used_below = path.endswith(".md") and any(use[1] in full for use in _SERVER.finditer(text, value.span.end))
        yield Problem(
            f"{quoted(short[0][0])} lacks the plugin's prefix, so it matches none of the server's tools.",
            Span(*short[0].span()),
            f"Write {quoted('mcp__' + full[short[0][1]])}.",
            path,
            fix=None if is_used_below else unsafe_fix("Add the plugin's prefix", *edits),
        )
