"""A skill's file is not called `SKILL.md`, so no host finds it.

An editor or a download has added an ending, as in `SKILL.md.txt`, the one skill file in a folder of skills has
another name, or a folder among skills holds its skill as `knots/knots.md`. A template or a copy that is switched off,
such as `SKILL.md.tmpl` or `SKILL.md.bak`, is left alone.

## Bad

```markdown skills/knots/SKILL.md.txt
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

from collections.abc import Iterator

from skill_lint.api import Problem, Problems, Repository, Role, quoted, repository_rule
from skill_lint.toolkit import HEADER, paths
from skill_lint_rules._headers import has_skill_header
from skill_lint_rules.places._homes import is_searched, is_shown_only
from skill_lint_rules.registry._paths import listed_paths

_SLIPS = ("SKILL.md.txt", "SKILL.md.md", "SKILL.txt", "SKILL.markdown", "SKILL", "SKILLS.md", "SKILL (1).md")


@repository_rule("places/misnamed-skill", "warning")
def check(repository: Repository) -> Problems:
    slips = (path for name in _SLIPS for path in repository.listing.named(name))
    for path in sorted({*slips, *_alone_in_folder(repository), *_named_as_folder(repository)}):
        folder = paths.parent(path)
        if (
            folder not in repository.layout.skill_folders
            and repository.harness_of(path) is None
            and not is_shown_only(repository, path)
            and repository.role(path) not in (Role.COMMAND, Role.SUBAGENT)
            and has_skill_header(repository, path)
            and path not in repository.derived(listed_paths)
            and not any(paths.is_within(home, folder) for home in repository.layout.skill_folders if folder)
        ):
            message = f"The file is called {quoted(paths.name(path))}, so no host finds the skill."
            yield Problem(message, help="Rename it to `SKILL.md`.", path=path)


def _named_as_folder(repository: Repository) -> Iterator[str]:
    listing, skills = repository.listing, repository.layout.skill_folders
    for home in {*listing.folders_named("skills"), *(paths.parent(folder) for folder in skills if folder)}:
        for folder in (child for child in listing.children(home) if child not in skills):
            path = f"{folder}/{paths.name(folder)}.md"
            if listing.is_file(path) and repository.fact(HEADER, path).root.text("name") == paths.name(folder):
                yield path


def _alone_in_folder(repository: Repository) -> Iterator[str]:
    listing = repository.listing
    homes = (home for home in listing.folders_named("skills") if is_searched(repository, home))
    for folder in (child for home in homes for child in listing.children(home)):
        if not paths.name(folder).startswith(("_", ".")) and not listing.has(f"{folder}/SKILL.md"):
            files = [p for p in listing.children(folder) if p.endswith(".md") and has_skill_header(repository, p)]
            yield from files if len(files) == 1 else ()
