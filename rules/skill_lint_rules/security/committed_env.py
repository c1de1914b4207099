"""A skill or a plugin ships a `.env` file.

Such a file is where secrets are kept, and everyone who installs the skill gets it. One that git ignores or does not
track is left alone, as is one that sets no value.

## Bad

```sh skills/tides/.env
TIDES_PASSWORD=neap-and-spring
```

## Good

```sh skills/tides/.env.example
TIDES_PASSWORD=
```

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads tide tables. Use when planning a crossing.
---
```
"""

from skill_lint.api import Problem, Problems, Repository, pattern, repository_rule
from skill_lint.toolkit import folders, paths, shipped_files

_VALUE = pattern(r"(?m)^(?:export )?\w+ ?= ?[\"']?[^\s\"'#]")


@repository_rule("security/committed-env", "warning", holds="everywhere")
def check(repository: Repository) -> Problems:
    tracked = repository.workspace.tracked
    for path in repository.listing.named(".env"):
        is_committed = path in repository.derived(shipped_files) and (tracked is None or path in tracked)
        if is_committed and _VALUE.search(repository.source(path).text):
            yield Problem(
                "This `.env` file is shipped, so everyone who installs it gets the values in it.",
                help="Remove it from git, ignore it, and ship a `.env.example` without the values.",
                path=path,
                severity="info" if folders.is_among_samples(paths.parent(path)) else None,
            )
