"""A symlink was checked out or committed as a text file that holds its target.

Git does this where `core.symlinks` is off, as is usual on Windows. The host then finds a path where the skill
or its folder should be.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```markdown .claude/skills/knots/SKILL.md
../../../skills/knots/SKILL.md
```

## Good

```markdown .claude/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```
"""

from collections.abc import Iterator

from skill_lint.api import ENTRY_ROLES, Problem, Problems, Repository, Role, Span, quoted, repository_rule
from skill_lint.toolkit import paths
from skill_lint_rules._damage import DAMAGE


@repository_rule("file/symlink-stub", "error", facts=(DAMAGE,))
def check(repository: Repository) -> Problems:
    for path in (*repository.files(), *_in_place_of_folders(repository)):
        target = repository.fact(DAMAGE, path).stub
        if not target:
            continue
        exists = repository.listing.status(paths.join(paths.parent(path), target)) in ("file", "folder")
        # A command's whole prompt may be a script to run.
        is_prompt = repository.role(path) is Role.COMMAND and not target.endswith(".md")
        if not is_prompt and (exists or target.startswith("../") or repository.role(path) in ENTRY_ROLES):
            yield Problem(
                f"The file holds only the path {quoted(target)}: it is a symlink that became text, so nothing loads.",
                Span(0, len(target)),
                "Check it out again with `core.symlinks=true`, or replace it with a real symlink or a copy.",
                path,
            )


def _in_place_of_folders(repository: Repository) -> Iterator[str]:
    listing = repository.listing
    yield from listing.named("skills")
    for folder in listing.folders_named("skills"):
        yield from (path for path in listing.children(folder) if path in listing.files and "." not in paths.name(path))
