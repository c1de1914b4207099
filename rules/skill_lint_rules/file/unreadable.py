r"""A file cannot be read as text, or a folder cannot be listed.

The file holds binary data, cannot be opened, or is a symlink to nothing in the place of a skill or its folder. No host
can load it, and no other rule looks at it. The unsafe fix points such a symlink at where its target now is.

A folder is an error where it could hold a skill's files, and otherwise info.

## Bad

```markdown skills/knots/SKILL.md escaped
\x00\x00\x01\x00\x00\x00\x02\x00\x00
```

```text .claude/skills/tide-tables symlink
../../tide-tables
```

```markdown skills/tide-tables/SKILL.md
---
name: tide-tables
description: Reads tide tables.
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

from skill_lint.api import Problem, Problems, Repository, repository_rule
from skill_lint_rules._damage import DAMAGE
from skill_lint_rules._symlinks import dangling, dangling_links, stands_for_a_skill

_ADVICE = {
    "binary": "Save it as Markdown in UTF-8.",
    "unreadable": "Check its permissions.",
}


@repository_rule("file/unreadable", "error", facts=(DAMAGE,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    for link in repository.derived(dangling_links):
        if stands_for_a_skill(repository, link):
            yield dangling(repository, link, "no host loads the skill")
    for path in repository.files():
        fault = repository.fact(DAMAGE, path).fault
        if fault and fault.kind != "limit" and repository.listing.status(path) != "missing":
            yield Problem(f"The file cannot be read: {fault.reason}.", help=_ADVICE[fault.kind], path=path)
    for folder, reason in repository.listing.unreadable_folders.items():
        holds_skills = "skills" in folder.split("/") or repository.folder_of(folder) not in (None, "")
        yield Problem(
            f"The folder cannot be listed, so nothing in it was checked: {reason.lower()}.",
            help="Check its permissions, or have git ignore it.",
            path=folder,
            severity=None if holds_skills else "info",
        )
