"""A key of a settings file is not read from there.

MCP servers belong in `.mcp.json`, and the lists of rules in `permissions`. Some keys work only in a user's or an
administrator's settings, and a plugin's `settings.json` can set just two. An unknown key is reported only as a near
miss, since there are hundreds.

## Bad

```json .claude/settings.json
{"allow": ["Bash(make *)"]}
```

## Good

```json .claude/settings.json
{"permissions": {"allow": ["Bash(make *)"]}}
```
"""

from collections.abc import Sequence

import skill_lint_schemas
from skill_lint.api import Node, Problem, Problems, Repository, did_you_mean, quoted, repository_rule
from skill_lint.toolkit import CLAUDE_CODE, MCP, component_facts, listed, nearest, paths
from skill_lint_rules.settings._files import claude_settings

_SHARED = "settings.json"
_FORMER = {"allowedTools": "permissions.allow", "disallowedTools": "permissions.deny"}


@repository_rule("settings/ignored-key", "warning")
def check(repository: Repository) -> Problems:
    facts = component_facts(repository.settings)[CLAUDE_CODE]
    known = skill_lint_schemas.load("claude-settings.schema.json")["properties"]
    inner = list(known["permissions"]["properties"])
    projects = repository.derived(claude_settings)
    for path in projects:
        if root := repository.data(path).root:
            user_only = facts.user_only_settings if paths.name(path) == _SHARED else ()
            yield from (problem._replace(path=path) for problem in _of_project(root, list(known), inner, user_only))
    # A file at the top is more often the author's own settings, kept to be copied.
    for home, shapes in repository.layout.plugins.items():
        path = paths.join(home, _SHARED)
        if home and "claude-plugin" in shapes and path in repository.listing.files and path not in projects:
            root = repository.data(path).root
            for key, _ in root.pairs if root else ():
                if key.raw in (*known, MCP) and key.raw not in (*facts.plugin_settings, "$schema"):
                    advice = f"Remove it; a plugin can set only {listed(map(quoted, facts.plugin_settings))}."
                    message = f"Claude Code does not read `{key.raw}` from a plugin's settings."
                    is_served = key.raw == "hooks" and repository.listing.is_file(f"{home}/hooks/hooks.json")
                    yield Problem(message, key.span, advice, path, severity="info" if is_served else None)


def _of_project(root: Node, known: Sequence[str], inner: Sequence[str], user_only: Sequence[str]) -> Problems:
    for key, value in root.pairs:
        name, advice = key.raw, ""
        if name == MCP and value.pairs:
            advice = "Move the servers to `.mcp.json`."
        elif name in _FORMER or (name in inner and name != "disableAutoMode"):
            advice = f"Move it to `{_FORMER.get(name, f'permissions.{name}')}`."
        elif name in user_only:
            advice = "Set it in your own or the managed settings."
        elif name not in known and (meant := nearest(name, known, 0.9)):
            advice = f"Did you mean `{meant}`?"
        if advice:
            yield Problem(f"Claude Code does not read {quoted(name)} here, so it has no effect.", key.span, advice)
    permissions = root.get("permissions")
    for key, value in permissions.pairs if permissions else ():
        advice = "Move it out of `permissions`." if key.raw == "hooks" else did_you_mean(key.raw, inner, 0.6)
        if key.raw not in inner and advice:
            yield Problem(f"{quoted(key.raw)} is not a key of `permissions`, so it has no effect.", key.span, advice)
        elif key.raw == "defaultMode" and value.raw == "auto":
            message = "A project's settings cannot choose the mode `auto`, so it has no effect."
            yield Problem(message, value.span, "Set it in your own settings.")
