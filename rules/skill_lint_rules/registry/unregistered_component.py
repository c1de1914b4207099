"""A command or a subagent is on disk, but the manifest that lists its siblings leaves it out.

A manifest's `commands` or `agents` replaces the default folder, so the host loads only what is listed. Only a file
with a description counts, below `commands/` or `agents/`, and only where most of its folder is listed. Use the `drafts`
option for one that is not ready.
The fix adds its path, and is unsafe because it publishes the file.

## Setup

```markdown commands/tides.md
---
description: Reads the tide table.
---
```

```markdown commands/winds.md
---
description: Reads the forecast.
---
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sailing", "commands": ["./commands/tides.md"]}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing", "commands": ["./commands/tides.md", "./commands/winds.md"]}
```
"""

from skill_lint.api import Entry, Listed, Problem, Problems, Registry, Related, Repository, quoted, repository_rule
from skill_lint.toolkit import HEADER, Cause, RegistryMemberships, is_for_people, paths, splices
from skill_lint_rules._headers import has_skill_header
from skill_lint_rules.registry._entries import optional_fix
from skill_lint_rules.registry._unlisted import drafts_option, is_draft, is_excused

DRAFTS = drafts_option()
_Place = tuple[Registry, Entry, Listed]


@repository_rule("registry/unregistered-component", "warning", fixable="unsafe", options=(DRAFTS,), facts=(HEADER,))
def check(repository: Repository) -> Problems:
    listed = {
        repository.listing.resolve(place[2].candidates[0]): place
        for place in repository.derived(RegistryMemberships).listed
        if place[2].holds in ("commands", "agents") and place[0].family == "claude"
    }
    lasts = {paths.parent(path): place for path, place in listed.items() if path.endswith(".md")}
    for folder, last in lasts.items():
        # Elsewhere, what lies beside a listed file may be its rules or its templates.
        if last[2].holds not in folder.split("/") or folder in listed or paths.enclosing(folder, listed) is not None:
            continue
        files = [
            path for path in repository.listing.children(folder) if path.endswith(".md") and not is_for_people(path)
        ]
        missing = [path for path in files if path not in listed]
        if 2 * len(missing) <= len(files):
            yield from (_problem(repository, path, last) for path in missing if _is_ready(repository, path))


def _is_ready(repository: Repository, path: str) -> bool:
    header, drafts = repository.fact(HEADER, path).root, repository.settings.for_path(path).option(DRAFTS)
    return has_skill_header(repository, path) and not is_draft(header) and not is_excused(repository, path, drafts, ())


def _problem(repository: Repository, path: str, last: _Place) -> Problem:
    registry, entry, model = last
    field, where = entry.place.node.get(model.holds), quoted(registry.path)
    written = model.respelt(model.candidates[0], path)
    is_certain = field and field.kind == "list" and len(registry.entries) == 1
    splice = splices.addition(repository.source(registry.path), field, written) if field and is_certain else None
    return Problem(
        f"{quoted(paths.name(path))} is not listed in {where}, so the host does not load it.",
        repository.source(path).line(1),
        f"Add {quoted(written)} to `{model.holds}`, or name the file in this rule's `drafts` option.",
        path,
        (Related("its sibling is listed here", model.written.span, registry.path),),
        optional_fix(f"Add it to {where}", splice),
        cause=Cause(f"{where} lists its {model.holds} one by one, and lacks some.", "Add their paths."),
    )
