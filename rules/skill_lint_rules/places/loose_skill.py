"""A skill is saved as a loose Markdown file in a skills folder.

Hosts load only folders that hold a `SKILL.md`, so they pass over this file without a word. It counts as a skill if
its frontmatter has a description. Without one it is info, where a host's folder holds nothing but loose files. The
files of a harness, those that a manifest lists, and those that a skill beside or above them names are left alone.

## Bad

```markdown .claude/skills/knots.md
---
name: knots
description: Picks a knot for a job.
---
```

## Good

```markdown .claude/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```
"""

from skill_lint.api import Problem, Problems, Repository, Role, Severity, quoted, repository_rule
from skill_lint.toolkit import Cause, is_for_people, is_memory, paths
from skill_lint_rules._headers import has_skill_header
from skill_lint_rules.places._homes import is_searched, is_shown_only
from skill_lint_rules.registry._paths import listed_paths


@repository_rule("places/loose-skill", "warning")
def check(repository: Repository) -> Problems:
    for folder in repository.listing.folders_named("skills"):
        loose = [path for path in repository.listing.children(folder) if _is_unused(repository, path)]
        if not loose or paths.parent(folder) in repository.layout.harnesses:
            continue
        skills = repository.layout.skill_folders
        entries = (f"{child}/SKILL.md" for child in repository.listing.children(folder))
        beside = list(filter(repository.listing.is_file, entries))
        is_read = is_searched(repository, folder)
        if not (is_read or beside or (folder == "skills" and not skills)):
            continue
        cause = Cause(f"Loose files in {quoted(folder)} are not loaded.", "Move each to `NAME/SKILL.md`.")
        above = (path for path in repository.listing.children(paths.parent(folder)) if path.endswith(".md"))
        readers = [*beside, *(path for path in above if not is_for_people(path) and has_skill_header(repository, path))]
        for path in loose:
            wanted = f"{folder}/{paths.stem(path)}/SKILL.md"
            has_header = has_skill_header(repository, path)
            is_meant = has_header or (is_read and not beside)
            if is_meant and not any(paths.name(path) in repository.source(other).text for other in readers):
                message = f"{quoted(paths.name(path))} is a loose file, so no host loads it as a skill."
                advice = "Remove it: {} is loaded instead." if repository.listing.has(wanted) else "Move it to {}."
                severity: Severity | None = None if has_header else "info"
                yield Problem(message, help=advice.format(quoted(wanted)), path=path, severity=severity, cause=cause)


def _is_unused(repository: Repository, path: str) -> bool:
    return (
        path.endswith(".md")
        and repository.listing.is_file(path)
        and not paths.name(path).startswith(("_", "."))
        and not paths.stem(path).isupper()
        and not (is_for_people(path) or is_memory(path) or is_shown_only(repository, path))
        and repository.role(path) in (None, Role.PAGE, Role.DOCUMENTATION)
        and path not in repository.derived(listed_paths)
    )
