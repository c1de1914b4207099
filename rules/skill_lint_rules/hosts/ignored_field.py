"""A host ignores a key that changes how the skill runs.

The skill loads, but without that setting: one that only the user should start can be started by the model, for
example. It is a warning if no target reads the key, and info if some target does. Claude Code also ignores `name`
and `paths` in a project's command, and `hooks`, `mcpServers` and `permissionMode` in a plugin's subagent.

## Setup

```toml skill-lint.toml
targets = ["gemini"]
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
disable-model-invocation: true
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```
"""

from skill_lint.api import MarkdownFile, Problem, Problems, Role, file_rule
from skill_lint.toolkit import hosts_for, paths
from skill_lint_rules.frontmatter._fields import frontmatter_of, is_outside_plugins
from skill_lint_rules.hosts._report import (
    HOSTED_ROLES,
    as_problems,
    obstacles_of,
)

_IGNORED_IN_PLUGINS = ("hooks", "mcpServers", "permissionMode")
_IGNORED_IN_PROJECTS = ("name", "paths")


@file_rule("hosts/ignored-field", "warning", strict_only=True, roles=HOSTED_ROLES)
def check(file: MarkdownFile) -> Problems:
    if file.role is not Role.SKILL:
        yield from _in_claude_code(file)
        return
    hosts = hosts_for(file.settings)
    obstacles = obstacles_of(file, ("ignored-field",))
    rejected = {each.problem.span for each in obstacles_of(file, ("field",))} if obstacles and hosts.targets else ()
    for problem in as_problems(
        (each for each in obstacles if each.problem.span not in rejected), file.settings, file.hosts
    ):
        key = file.document.source.slice(problem.span).strip("\"'")
        is_read = any(key in host.fields for host in hosts.targets)
        yield problem._replace(severity="info") if is_read else problem


def _in_claude_code(file: MarkdownFile) -> Problems:
    frontmatter, path = frontmatter_of(file.document), file.document.path
    is_project_command = file.role is Role.COMMAND and "/.claude/commands/" in f"/{path}"
    for key, value in frontmatter.root.pairs if frontmatter else ():
        if file.role is Role.SUBAGENT and key.raw in _IGNORED_IN_PLUGINS and not is_outside_plugins(path):
            message = f"Claude Code ignores `{key.raw}` in the subagent of a plugin."
            advice = "Remove it, or move the subagent to `.claude/agents`."
            is_idle = value.raw == "default" or not (value.raw or value.items or value.pairs)
            # A server that is only named is started elsewhere, and the subagent has its tools.
            is_idle |= key.raw == "mcpServers" and value.kind == "list" and all(item.string for item in value.items)
            yield Problem(message, key.span, advice, severity="info" if is_idle else None)
        elif is_project_command and key.raw in _IGNORED_IN_PROJECTS and value.raw != paths.stem(path):
            message = f"Claude Code ignores `{key.raw}` in a command under `.claude/commands`."
            advice = "Remove it, or make the command a skill."
            yield Problem(message, key.span, advice, severity="info" if key.raw == "name" else None)
