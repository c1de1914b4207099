"""A plugin's subagent or command is called without the plugin's prefix.

Claude Code knows them only as `plugin:name`. It refuses a bare `subagent_type`, and a bare command in `Skill(name)`.
A skill whose `agent` is bare runs in the general-purpose subagent instead. A plugin's skills are also found without
the prefix.

It is info, with no fix, where the bare name may be right: in a sample, a log, a file for another host or a subagent's
own prompt; for `Task(name)`, which only sketches a call; for an `agent` without `context: fork`; for a name that only
another plugin has; and where a script installs the subagents into `~/.claude/agents`, without the plugin.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

```markdown agents/navigator.md
---
name: navigator
description: Lays a course.
---
```

## Bad

```markdown commands/crossing.md
---
description: Plans a crossing.
---
Use the Agent tool with `subagent_type: navigator`.
```

## Good

```markdown commands/crossing.md
---
description: Plans a crossing.
---
Use the Agent tool with `subagent_type: sailing:navigator`.
```
"""

from skill_lint.api import Edit, Problem, Problems, Repository, pattern, quoted, unsafe_fix
from skill_lint.toolkit import (
    HEADER,
    NAME_USES,
    Callables,
    Cause,
    Reference,
    Vertex,
    find_references,
    folder_rule,
    is_hedged,
    known_names,
    paths,
)
from skill_lint_rules._audience import is_shown_only

_USERS_OWN = pattern(r"(?:(?:~|HOME\}?)/\.claude|CLAUDE_DIR\}?)/agents\b")


@folder_rule("graph/missing-prefix", "warning", facts=(NAME_USES,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    for reference in repository.derived_here(find_references):
        use, targets = reference.use, reference.targets
        if not reference.is_call or not targets or ":" in use.name:
            continue
        names = repository.derived(Callables)
        # What a project holds too, as a copy or behind a symlink, is found by its bare name.
        if any(each.kind == "skill" or not names.plugins_of(each) or names.is_in_project(each) for each in targets):
            continue
        own = set(names.plugins_of(reference.source))
        if not own or reference.name in known_names("subagents" if use.wanted == "subagent" else "commands"):
            continue
        if use.form == "tool" and is_hedged(repository.source(reference.path).text, use.span):
            continue
        beside = [target for target in targets if own.intersection(names.plugins_of(target))]
        target = (beside or targets)[0]
        full = names.full_name(target)
        is_failing = bool(beside) and _is_looked_up(repository, reference, target)
        is_one_remedy = is_failing and len(beside) == 1 and " " not in full
        plugin = quoted(full.partition(":")[0])
        yield Problem(
            f"The {target.kind} {quoted(use.name)} belongs to a plugin, so Claude Code does not find it by that name.",
            use.span,
            f"Write {quoted(full)}.",
            reference.path,
            fix=unsafe_fix(f"Write {quoted(full)}", Edit(use.span, full)) if is_one_remedy else None,
            severity=None if is_failing else "info",
            cause=Cause(
                f"Calls into the plugin {plugin} lack its prefix, so they fail.",
                f"Start each name with {plugin} and a colon.",
            ),
        )


def _is_looked_up(repository: Repository, reference: Reference, target: Vertex) -> bool:
    """Whether Claude Code takes the name as written, with the files installed as a plugin."""
    use, path = reference.use, reference.path
    if use.form == "field" and repository.fact(HEADER, path).root.text("context") != "fork":
        return False
    is_sketch = repository.source(path).text.endswith(("Task(", "Agent("), 0, use.span.start)
    is_itself = target.kind == "subagent" and target.path == path
    is_port = path != reference.source.path and paths.stem(path).lower().partition("-")[0] in known_names("other-hosts")
    if is_sketch or is_itself or is_port or target.path.endswith(".agent.md") or is_shown_only(repository, path):
        return False
    return not repository.derived(_is_installed_loose)


def _is_installed_loose(repository: Repository) -> bool:
    """Whether a script of the repository puts files among the user's own, where a prefix would break the call."""
    listing = repository.listing
    files = (paths.join(folder, name) for folder in ("", "scripts") for name in listing.folders.get(folder, ()))
    scripts = (path for path in files if path.endswith(".sh") and listing.is_file(path))
    return any(_USERS_OWN.search(repository.source(path).text) for path in scripts)
