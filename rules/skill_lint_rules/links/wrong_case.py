"""A link spells a file's name in the wrong case.

It works on macOS and Windows, and is dead on Linux and on GitHub. The result is the same on every system, because names
are compared with the listing rather than opened. Accents that are composed differently count too. There is no fix where
the link would only lead back to its own file or folder, since it must mean another.

## Setup

```markdown skills/knots/references/hitches.md
# Hitches

## Clove hitch
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the hitches](references/Hitches.md).
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the hitches](references/hitches.md).
```
"""

from skill_lint.api import Edit, Problem, Problems, Repository, quoted, safe_fix
from skill_lint.toolkit import SURROUNDING_ROLES, folder_rule, paths
from skill_lint_rules.links._links import LINKS, as_target, followed_links, spelt_otherwise, true_case


@folder_rule("links/wrong-case", "error", facts=(LINKS,), fixable="safe")
def check(repository: Repository) -> Problems:
    for path, link, target, _ in repository.derived_here(followed_links):
        if target.status == "missing" and (actual := true_case(repository, target)):
            corrected = target.prefix + as_target(actual)
            place = repository.target(path, corrected).path
            is_to_itself = not target.fragment and place in (path, paths.parent(path))
            yield Problem(
                f"{quoted(target.relative)} {spelt_otherwise(target, actual)}, so it is dead on Linux and GitHub.",
                link.address,
                f"Write {quoted(corrected)}.",
                path,
                fix=None if is_to_itself else safe_fix(f"Link to {quoted(corrected)}", Edit(link.address, corrected)),
                severity="warning" if repository.role(path) in SURROUNDING_ROLES else None,
            )
