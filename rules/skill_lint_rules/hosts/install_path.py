"""A plugin reaches its own file through `~/.claude/skills`, where a plugin is not installed.

Plugins are copied to a cache, so the path works only for someone who has also copied the skill by hand. For a skill
that no plugin ships this is info: the path holds for one way of installing. A path that is one of several to try is
left alone, and so is one in a sample of JSON settings, where no variable would last.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

```sh skills/knots/scripts/tie.sh
echo bowline
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Run `sh ~/.claude/skills/knots/scripts/tie.sh`.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Run `sh ${CLAUDE_SKILL_DIR}/scripts/tie.sh`.
```
"""

from typing import NamedTuple

from skill_lint.api import (
    Document,
    Edit,
    Fact,
    Problem,
    Problems,
    Related,
    Repository,
    Span,
    pattern,
    quoted,
    unsafe_fix,
)
from skill_lint.toolkit import find_bundles, folder_rule, paths, project_of, span_at
from skill_lint_rules.hosts._report import HOSTED_ROLES

_FOLDER = pattern(r"\.claude/skills/")
_INSTALLED = pattern(
    r"(?<![\w./}~-])(?P<home>(?:~/|\$HOME/|\$\{HOME\}/|\./)?\.claude/skills/(?P<skill>[\w.-]++))(?P<rest>/[\w./-]*\w)"
)
_PORTABLE = pattern(r"CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR)\b[^\s/]{0,80}+(/[\w./-]*\w)")


class InstalledPath(NamedTuple):
    """`span` is the place of all before `rest`."""

    skill: str
    rest: str
    span: Span


def _installed_paths(document: Document) -> list[InstalledPath]:
    text = document.text
    lines = sorted({document.source.line_at(found.start()) for found in _FOLDER.finditer(text, document.body.start)})
    if not lines:
        return []
    portable = {paths.name(rest) for rest in _PORTABLE.findall(text)}
    settings = [fence.content for fence in document.fences if fence.language.startswith("json")]
    return [
        InstalledPath(found["skill"], found["rest"], Span(*found.span("home")))
        for line in lines
        for found in _INSTALLED.finditer(text, *line)
        if paths.name(found["rest"]) not in portable and not span_at(settings, found.start())
    ]


INSTALLED = Fact("installed-paths", HOSTED_ROLES, _installed_paths)


@folder_rule("hosts/install-path", "warning", facts=(INSTALLED,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    for path in repository.files(HOSTED_ROLES):
        uses = repository.fact(INSTALLED, path) if project_of(path) is None else ()
        edits = [Edit(use.span, start) for use in uses if (start := _portable_start(repository, path, use))]
        if not edits:
            continue
        is_plugin = _is_shipped(repository, path)
        outcome = "a plugin is not installed there" if is_plugin else "that holds for only one way of installing it"
        source = repository.source(path)
        # A link outlives the session, and the variable's value changes with each release of a plugin.
        is_kept = any(source.slice(source.line_at(edit.span.start)).lstrip().startswith("ln ") for edit in edits)
        yield Problem(
            f"A bundled file is looked for in {quoted(source.slice(edits[0].span))}, and {outcome}.",
            edits[0].span,
            f"Start the path at {quoted(edits[0].text)}.",
            path,
            tuple(Related("Also here.", edit.span) for edit in edits[1:20]),
            None if is_kept else unsafe_fix("Start the paths at a variable", *edits),
            None if is_plugin else "info",
        )


def _is_shipped(repository: Repository, path: str) -> bool:
    """A plugin that has skills ships no others. One that has none may be a single skill."""
    plugin = repository.plugin_of(path)
    if plugin is None or path not in repository.scopes:
        return plugin is not None
    bundles = [each for each in repository.derived(find_bundles) if each.kind == "plugin" and each.folder == plugin]
    return any(path in each.paths for each in bundles) or not any(each.paths for each in bundles)


def _portable_start(repository: Repository, path: str, use: InstalledPath) -> str:
    folder, plugin, is_file = paths.parent(path), repository.plugin_of(path), repository.listing.is_file
    if use.rest == "/SKILL.md" and repository.layout.skill_folders.get(folder) == path:
        return ""
    if repository.layout.skill_folders.get(folder) == path and use.skill in repository.agent_skill(path).names:
        return "${CLAUDE_SKILL_DIR}" if is_file(paths.join(folder, use.rest)) else ""
    is_shipped = plugin is not None and is_file(paths.join(plugin, f"skills/{use.skill}{use.rest}"))
    return f"${{CLAUDE_PLUGIN_ROOT}}/skills/{use.skill}" if is_shipped else ""
