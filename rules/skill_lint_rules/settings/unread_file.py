"""Hooks, servers or settings lie in a file that no host reads.

A project has no separate hooks file, and its `.mcp.json` lies at the top. A plugin's files lie outside
`.claude-plugin/`, unless its manifest names them. A file is left alone if the right place is in use too, since it is
then a copy, a template or another tool's.

## Setup

```markdown .claude/commands/tide.md
---
description: Gives the next tide.
---
```

## Bad

```json .claude/hooks.json
{"hooks": {"Stop": [{"hooks": [
  {"type": "command", "command": "date"}
]}]}}
```

## Good

```json .claude/settings.json
{"hooks": {"Stop": [{"hooks": [
  {"type": "command", "command": "date"}
]}]}}
```
"""

from skill_lint.api import FILE_START, Problem, Problems, Repository, quoted, repository_rule
from skill_lint.toolkit import CLAUDE_CODE, HOOKS, LSP, MCP, component_facts, declarations, paths, project_files

# By the wrong place: what it holds, and the right one.
_IN_PROJECT = {
    ".claude/hooks.json": (HOOKS, ".claude/settings.json"),
    ".claude/hooks/hooks.json": (HOOKS, ".claude/settings.json"),
    ".claude/setting.json": (HOOKS, ".claude/settings.json"),
    ".claude/.mcp.json": (MCP, ".mcp.json"),
    ".claude/mcp.json": (MCP, ".mcp.json"),
}
_IN_PLUGIN = {
    "hooks.json": (HOOKS, "hooks/hooks.json"),
    "hooks/hook.json": (HOOKS, "hooks/hooks.json"),
    ".claude-plugin/hooks.json": (HOOKS, "hooks/hooks.json"),
    ".claude-plugin/.mcp.json": (MCP, ".mcp.json"),
    ".claude-plugin/mcp.json": (MCP, ".mcp.json"),
    ".claude-plugin/.lsp.json": (LSP, ".lsp.json"),
}


@repository_rule("settings/unread-file", "warning")
def check(repository: Repository) -> Problems:
    declared = repository.derived(declarations)
    read = {each.path for each in declared}
    in_use = {
        (each.home, each.reading.holds)
        for each in declared
        if each.is_for_claude_code and (each.reading.form != "settings" or _holds(repository, each.path, HOOKS))
    }
    found = [(*file, *use) for place, use in _IN_PROJECT.items() for file in project_files(repository, place)]
    plugins = [home for home, shapes in repository.layout.plugins.items() if "claude-plugin" in shapes]
    found += [(paths.join(home, place), home, *use) for home in plugins for place, use in _IN_PLUGIN.items()]
    for path, home, holds, right in found:
        is_unread = path in repository.listing.files and path not in read and (home, holds) not in in_use
        if is_unread and _holds(repository, path, holds):
            what = "hooks never run" if holds == HOOKS else "servers never start"
            message = f"Claude Code does not read {quoted(paths.relative(path, home))}, so these {what}."
            yield Problem(message, FILE_START, f"Move them to `{right}`.", path)


def _holds(repository: Repository, path: str, key: str) -> bool:
    """Hooks count only in Claude Code's dialect."""
    root = repository.data(path).root
    names = {name.raw for name, _ in (root.get(key) or root).pairs} if root else set()
    events = component_facts(repository.settings)[CLAUDE_CODE].hook_events
    return bool(names.intersection(events) if key == HOOKS else names)
