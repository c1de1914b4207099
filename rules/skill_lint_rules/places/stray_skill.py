"""A plugin's skills lie outside `skills/`, so it installs without any.

Claude Code looks in `skills/`, in the folders that the manifest or the marketplace lists, and for a `SKILL.md` at the
plugin's root. Only a plugin that has none of those is reported. Samples, tests, hidden folders and skills more than two
levels down are left alone, and so is a plugin whose commands or subagents read a `SKILL.md` by its path.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

## Bad

```markdown knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
Use a bowline.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
Use a bowline.
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted, repository_rule
from skill_lint.toolkit import Cause, paths
from skill_lint_rules.registry._strays import stray_skills

_CAUSE = Cause("A plugin has no skill in `skills/`.", "Move them there, or list their folder under `skills`.")


@repository_rule("places/stray-skill", "warning")
def check(repository: Repository) -> Problems:
    for path, plugin in repository.derived(stray_skills).items():
        folder, home = paths.parent(path), quoted(paths.join(plugin, "skills"))
        yield Problem(
            f"{quoted(paths.name(folder))} lies outside {home}, so Claude Code installs the plugin without it.",
            help=f"Move it there, or add {quoted('./' + paths.relative(folder, plugin))} to the manifest's `skills`.",
            path=path,
            cause=_CAUSE,
        )
