"""A bundled file is mentioned nowhere in its skill.

An agent opens only what it is pointed to, so the file is either dead weight or a lost reference. Files directly in
`references/`, `scripts/` and `assets/` are checked. Naming the file, its stem or its folder anywhere in the skill
is enough.

## Setup

```markdown skills/knots/references/hitches.md
# Hitches
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Choose the simplest knot that holds.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Choose the simplest knot in [the list](references/hitches.md) that holds.
```
"""

import os
import re

from skill_lint.api import Problem, Problems, Repository, Role, quoted
from skill_lint.toolkit import folder_rule, folders, paths

_TEXT_SUFFIXES = (".md", ".py", ".sh", ".js", ".mjs", ".ts", ".ps1", ".json", ".yaml", ".yml", ".html")
_NEVER_MENTIONED = (".", "_", "test_", "license", "readme", "requirements", "package", "pyproject")
# Each file is searched for in all the others, so the work is bounded for each skill.
_MOST_FILES = 300


@folder_rule("links/unmentioned-file", "info")
def check(repository: Repository) -> Problems:
    for entry in repository.files([Role.SKILL]):
        if (folder := paths.parent(entry)) not in repository.layout.skill_folders:
            continue
        names = repository.listing.folders[folder]
        for bundle in [paths.join(folder, name) for name in folders.STANDARD if name in names]:
            for path in _unmentioned(repository, entry, bundle):
                yield Problem(
                    f"Nothing in the skill mentions {quoted(paths.relative(path, folder))}, so no agent will open it.",
                    help="Say in SKILL.md when to use it, or remove it.",
                    path=path,
                )


def _unmentioned(repository: Repository, entry: str, bundle: str) -> list[str]:
    listing = repository.listing
    left = [
        path
        for path in listing.children(bundle)
        if repository.settings.includes(path)
        and path in listing.files
        and not paths.name(path).lower().startswith(_NEVER_MENTIONED)
    ]
    if left and (left := _absent_from(repository, entry, left)):
        whole_folder = rf"\b{paths.name(bundle)}/(?![\w.-]*\w)"
        others = [path for path in listing.files_below(paths.parent(entry)) if path.endswith(_TEXT_SUFFIXES)]
        source = repository.source(entry)
        if len(others) + len(left) > _MOST_FILES or source.fault or re.search(whole_folder, source.text):
            return []
        for other in others:
            if left and repository.role(other) is not Role.DOCUMENTATION:
                left = _absent_from(repository, other, left)
    return left


def _absent_from(repository: Repository, reader: str, files: list[str]) -> list[str]:
    content = repository.workspace.read(reader)
    if not isinstance(content, bytes):
        return files
    return [path for path in files if path == reader or os.fsencode(paths.stem(path)) not in content]
