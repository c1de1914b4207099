"""A symlink in a skill or a plugin leads nowhere.

Whatever is read or run through it is missing. Where the link stands for a whole skill, `file/unreadable` reports it as
an error. The unsafe fix points it at the place where its target now is.

## Bad

```text skills/tides/references/harbours.md symlink
../../docs/harbours.md
```

## Good

```text skills/tides/references/harbours.md symlink
../../../docs/harbours.md
```

## Setup

```markdown docs/harbours.md
# Harbours
```

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads tide tables. Use when planning a crossing.
---
```
"""

from skill_lint.api import Problems, Repository, repository_rule
from skill_lint.toolkit import shipped_files
from skill_lint_rules._symlinks import dangling, dangling_links, is_for_a_host, stands_for_a_skill


@repository_rule("file/dangling-symlink", "warning", fixable="unsafe")
def check(repository: Repository) -> Problems:
    for link in repository.derived(dangling_links):
        if stands_for_a_skill(repository, link) or link in repository.listing.absolute_links:
            continue
        if is_for_a_host(link) or link in repository.derived(shipped_files):
            yield dangling(repository, link, "nothing can be read through it")
