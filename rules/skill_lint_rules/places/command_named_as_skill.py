"""A command and a skill of one plugin or project have the same name, so one of them hides the other.

In a plugin Claude Code keeps the command, and one that only calls the skill then calls itself. In `.claude/` it keeps
the skill. A skill is a slash command already. A plugin's command that reads the skill by its path is left alone,
and so is one that the manifest's `commands` leaves out.
It is info where the one that is hidden is mostly a copy of the other or only hands over to it, and where the command
reads another skill or runs this one's scripts.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```markdown commands/knots.md
Use the knots skill.
```

## Good

```markdown commands/tie.md
Use the knots skill.
```
"""

from skill_lint.api import FILE_START, Problem, Problems, Related, Repository, Role, quoted, repository_rule
from skill_lint.toolkit import Cause, RegistryMemberships, paths

_CAUSE = Cause("Commands have the names of skills.", "Remove or rename them: a skill is a slash command already.")
# The most characters of a file that only hands over to another.
_THIN = 1000


@repository_rule("places/command-named-as-skill", "warning")
def check(repository: Repository) -> Problems:
    for path in repository.files((Role.COMMAND,)):
        home, name = paths.parent(paths.parent(path)), paths.stem(path)
        skill = repository.layout.skill_folders.get(paths.join(home, f"skills/{name}"))
        if skill is None or paths.name(paths.parent(path)) != "commands" or repository.agent_skill(skill).name != name:
            continue
        is_plugin = paths.name(home) != ".claude"
        command, text = repository.source(path).text, repository.source(skill).text
        if is_plugin and (f"{name}/SKILL.md" in command or _is_left_out(repository, path)):
            continue
        if is_plugin:
            is_alias = len(command) < _THIN and "/SKILL.md" in command
            runs_script = any(
                not file.endswith(".md") and paths.relative(file, home) in command
                for file in repository.listing.files_below(paths.parent(skill))
            )
            is_harmless = is_alias or runs_script or (len(text) < _THIN and f"commands/{name}.md" in text)
        else:
            is_harmless = len(command) < _THIN and name in command and "skill" in command.lower()
        kept, hidden = (command, text) if is_plugin else (text, command)
        lines = set(hidden.splitlines()) - {"", "---"}
        is_copy = 2 * len(lines.intersection(kept.splitlines())) > len(lines)
        outcome = "Claude Code offers only the " + ("command" if is_plugin else "skill")
        yield Problem(
            f"A command and a skill are both called {quoted(name)}, so {outcome}.",
            help="Remove or rename the command: the skill is a slash command already.",
            path=path,
            related=(Related("The skill is here.", FILE_START, skill),),
            severity="info" if is_harmless or is_copy else None,
            cause=_CAUSE,
        )


def _is_left_out(repository: Repository, path: str) -> bool:
    """A manifest's `commands` replaces the default folder."""
    listed = {
        repository.listing.resolve(each.candidates[0])
        for registry, _, each in repository.derived(RegistryMemberships).listed
        if each.holds == "commands"
        and registry.shape == "claude-plugin"
        and registry.base == repository.plugin_of(path)
    }
    return bool(listed) and listed.isdisjoint((path, *paths.ancestors(path)))
