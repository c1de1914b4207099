"""A skill lies where a host does not look.

Each host searches its own folders, some only one level deep, and Codex skips a `SKILL.md` that is a symlink. A
symlinked folder or a copy in the right place counts. It is an error if a target misses the skill. With no target it
is an error if every host for which the skill is meant does, and it is not set aside in a folder such as `archive`;
otherwise it is info. A skill outside every host's folders, as in `skills/` or a plugin, is taken to be installed from
there, which is info under a target.

## Setup

```toml skill-lint.toml
targets = ["codex"]
```

## Bad

```markdown .claude/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Good

```markdown .agents/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```
"""

from skill_lint.api import Problem, Problems, Repository, Role, repository_rule
from skill_lint.toolkit import MeantHosts, holds_samples, hosts_for, listed
from skill_lint_rules.hosts._report import as_problems


@repository_rule("hosts/misplaced-skill", "error")
def check(repository: Repository) -> Problems:
    hosts = hosts_for(repository.settings)
    places = hosts.places(repository)
    searching = [host for host in hosts.considered if host.folders]
    for skill in repository.reported_skills:
        if skill.role is Role.SUB_SKILL or not (hosts.targets or places.is_installed(skill)):
            continue
        obstacles = [each for host in searching for each in places.obstacles(skill, host)]
        misplaced = [each for each in obstacles if each.cause in ("place", "symlinked-file")]
        meant = {host.id for host in repository.derived(MeantHosts).of(skill.path)}
        if not hosts.targets:
            misplaced = [each for each in misplaced if each.host.id in meant]
            if not meant <= {each.host.id for each in misplaced} or _is_set_aside(repository, skill.folder):
                meant = set()
        for problem in as_problems(misplaced, repository.settings, meant):
            yield problem._replace(path=skill.path)
        elsewhere = [each for each in obstacles if each.cause in ("uninstalled", "flat-file")]
        if elsewhere and hosts.targets and skill.plugin is None:
            titles = listed(each.host.title for each in elsewhere)
            message = f"The skill is not found here by {titles}: {elsewhere[0].problem.message}."
            yield Problem(message, help=elsewhere[0].problem.help, path=skill.path, severity="info")


def _is_set_aside(repository: Repository, folder: str) -> bool:
    inner = f"/{folder}".rpartition("/skills/")[2]
    is_sample = any(part.startswith(".") or holds_samples(part) for part in inner.split("/"))
    return is_sample or repository.layout.is_put_away(folder, folder.removesuffix(inner.lstrip("/")).rstrip("/"))
