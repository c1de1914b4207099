"""An entry's name is not that of the skill file that it points at.

If the name belongs to another skill, the path was probably copied from a neighbouring entry, and the wrong
file is run. Any other difference is info. A file's stem, snake_case and a dropped `sub-` all count as the
same name, and a marketplace may call a plugin what it likes.

## Setup

```markdown skills/main.md
---
name: crossing
description: Plans a crossing.
---
```

```markdown skills/sub-tides.md
---
name: sub-tides
description: Reads the tide table.
---
```

```markdown skills/sub-advice.md
---
name: sub-advice
description: Advises on the crossing.
---
```

## Bad

```yaml skill-registry.yaml
skills:
  - {name: sub-tides, file: skills/sub-tides.md}
  - {name: sub-advice, file: skills/sub-tides.md}
```

## Good

```yaml skill-registry.yaml
skills:
  - {name: sub-tides, file: skills/sub-tides.md}
  - {name: sub-advice, file: skills/sub-advice.md}
```
"""

from skill_lint.api import FILE_START, Entry, Problem, Problems, Related, Repository, Role, quoted, repository_rule
from skill_lint.toolkit import RegistryMemberships
from skill_lint_rules.registry._entries import place_of


@repository_rule("registry/name-drift", "warning")
def check(repository: Repository) -> Problems:
    rosters = repository.derived(RegistryMemberships)
    for _, entry, skill in rosters.described:
        if not entry.name or skill.role is Role.ORCHESTRATOR or entry.answers_to(skill.names):
            continue
        name, other = (
            skill.frontmatter.get("name"),
            repository.derived(_files_by_name).get((skill.scope, Entry.loosely(entry.name))),
        )
        yield Problem(
            f"The entry {quoted(entry.name)} points at {quoted(skill.path)}, which is the skill {quoted(skill.name)}.",
            (entry.listed[0].written if other and entry.listed else place_of(entry)).span,
            f"Did you mean {quoted(other)}?" if other else "Use the same name in both places.",
            entry.place.path,
            (Related("its own name", name.span if name else FILE_START, skill.path),),
            severity=None if other else "info",
        )


def _files_by_name(repository: Repository) -> dict[tuple[str, str], str]:
    return {(skill.scope, Entry.loosely(name)): skill.path for skill in repository.skills for name in skill.names}
