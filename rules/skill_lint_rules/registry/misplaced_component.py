"""A plugin's `skills/`, `commands/`, `agents/` or `hooks/` lies inside `.claude-plugin/`.

Claude Code looks for them beside that folder, so the plugin installs without them. A folder that the
manifest or the marketplace names is fine, and one whose files are all in the right place too is info.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

## Bad

```markdown .claude-plugin/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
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

from skill_lint.api import FILE_START, Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint.toolkit import paths
from skill_lint_rules.registry._entries import place_of
from skill_lint_rules.registry._paths import listed_paths


@repository_rule("registry/misplaced-component", "warning")
def check(repository: Repository) -> Problems:
    for manifest in (registry for registry in repository.registries if registry.shape == "claude-plugin"):
        for name in ("skills", "commands", "agents", "hooks") if manifest.entries else ():
            folder = paths.join(paths.parent(manifest.path), name)
            if folder in repository.listing.folders and folder not in repository.derived(_used):
                files = sorted(repository.listing.files_below(folder))
                right = paths.join(manifest.base, name)
                is_copy = all(repository.listing.is_file(right + path.removeprefix(folder)) for path in files)
                yield Problem(
                    f"{quoted(folder)} is inside `.claude-plugin/`, where Claude Code does not look for it.",
                    place_of(manifest.entries[0]).span,
                    f"Move it to {quoted(right)}.",
                    manifest.path,
                    tuple(Related("This is not loaded.", FILE_START, path) for path in files[:5]),
                    severity="info" if is_copy else None,
                )


def _used(repository: Repository) -> set[str]:
    """The folders that a listed path or a symlink leads to or through."""
    targets = (*repository.derived(listed_paths), *repository.listing.symlinks.values())
    return {folder for path in targets for folder in (path, *paths.ancestors(path))}
