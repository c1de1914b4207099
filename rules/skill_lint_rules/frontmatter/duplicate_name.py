"""Two skills, or two subagents, have the same name.

One of them hides the other. Names must be unique within a harness, a plugin or a skills folder, but not across
them. The fix gives a copied skill the name of its own folder. It is unsafe because references to the old name
stay with the other skill. Editions of a skill that lie inside it, such as its translations, are info.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```markdown skills/hitches/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Good

```markdown skills/hitches/SKILL.md
---
name: hitches
description: Ties a rope to a post.
---
```
"""

from skill_lint.api import Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint.toolkit import RegistryMemberships, hosts_for, paths
from skill_lint_rules.frontmatter._names import Named, faulty_names
from skill_lint_rules.frontmatter._renaming import with_rename


@repository_rule("frontmatter/duplicate-name", "error", fixable="unsafe")
def check(repository: Repository) -> Problems:
    for named in repository.derived(faulty_names):
        if not named.first:
            continue
        (path, span), folder = named.first, named.folder_name
        problem = Problem(
            f"The name {quoted(named.name.text)} is also that of {quoted(path)}, so one of them hides the other.",
            named.name.span,
            f"Change the name to that of the folder, {quoted(folder)}." if folder else "Rename or remove one of them.",
            named.path,
            (Related("The other one is here.", span, path),),
        )
        is_edition = _is_edition(repository, named)
        yield problem._replace(severity="info") if is_edition else with_rename(repository, named, folder, problem)


def _is_edition(repository: Repository, named: Named) -> bool:
    """It has the name of the skill around it, and an installer picks one: no host or manifest is led to it."""
    skill, folders = named.skill, repository.layout.skill_folders
    if not skill or (outer := paths.enclosing(skill.folder, folders)) is None or paths.name(skill.scope) == "skills":
        return False
    return (
        repository.agent_skill(folders[outer]).name == skill.name
        and not hosts_for(repository.settings).places(repository).is_installed(skill)
        and not repository.derived(RegistryMemberships).is_listed(skill.path)
    )
