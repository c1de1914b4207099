"""A plugin's skill lies in a category folder or inside another skill, where it is never loaded.

Claude Code searches one level below `skills/` and below each folder that the manifest lists. A skill that the one
round it sends the agent to is left alone, and so is a sample, a copy that it is built from, or the twin of a command.
It is info where a skill, a command or a subagent gives its path from `${CLAUDE_PLUGIN_ROOT}`, to read it as a file.
`hosts/misplaced-skill` covers the hosts' own folders.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

## Bad

```markdown skills/rope/knots/SKILL.md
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

from skill_lint.api import ENTRY_ROLES, Problem, Problems, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import RESOURCES, TESTS, Cause, RegistryMemberships, paths
from skill_lint_rules.registry._paths import listed_paths

_FROM_ROOT = pattern(r"CLAUDE_PLUGIN_ROOT\}/([\w./-]+?/SKILL\.md)")


@repository_rule("places/deep-skill", "warning")
def check(repository: Repository) -> Problems:
    skills = repository.layout.skill_folders
    for folder, path in skills.items():
        plugin = repository.plugin_of(path)
        home = paths.join(plugin or "", "skills")
        if not repository.layout.is_claude_plugin(plugin) or not paths.is_within(
            paths.parent(paths.parent(folder)), home
        ):
            continue
        if _is_loaded(repository, folder, home) or _is_set_aside(repository, folder, home):
            continue
        outer = [skills[above] for above in paths.ancestors(folder) if above in skills and above != plugin]
        is_source = bool(outer) and repository.agent_skill(path).name != paths.name(folder)
        if is_source or any(_leads_to(repository, router, folder) for router in outer):
            continue
        place = f"inside the skill {quoted(paths.parent(outer[0]))}" if outer else f"too far below {quoted(home)}"
        listing = quoted("./" + paths.relative(paths.parent(folder) if not outer else folder, plugin or ""))
        yield Problem(
            f"{quoted(paths.name(folder))} lies {place}, so Claude Code does not load it with the plugin.",
            help=f"Move it directly below {quoted(home)}, or add {listing} to the manifest's `skills`.",
            path=path,
            severity="info" if paths.relative(path, plugin or "") in repository.derived(_read_by_path) else None,
            cause=Cause(
                f"Claude Code searches {quoted(home)} only one level deep.",
                "Move the skills up, or list their folders under the manifest's `skills`.",
            ),
        )


def _is_loaded(repository: Repository, folder: str, home: str) -> bool:
    """Or is missing from a list of its siblings, which `registry/unregistered-skill` reports."""
    return (
        not repository.derived(_reached).isdisjoint((folder, paths.parent(folder), f"{folder}/SKILL.md"))
        or repository.listing.is_file(f"{home}/{paths.name(folder)}/SKILL.md")
        or repository.listing.is_file(paths.join(paths.parent(home), f"commands/{paths.name(folder)}.md"))
        or repository.derived(RegistryMemberships).roster_for(f"{folder}/SKILL.md") is not None
    )


def _reached(repository: Repository) -> set[str]:
    return {*repository.derived(listed_paths), *repository.listing.symlinks.values()}


def _read_by_path(repository: Repository) -> set[str]:
    entries = (path for path, role in repository.layout.roles.items() if role in ENTRY_ROLES)
    return {found for path in entries for found in _FROM_ROOT.findall(repository.source(path).text)}


def _is_set_aside(repository: Repository, folder: str, home: str) -> bool:
    is_inner = any(part[:1] == "." or part in (*RESOURCES, *TESTS) for part in paths.relative(folder, home).split("/"))
    return is_inner or repository.layout.is_put_away(folder, home)


def _leads_to(repository: Repository, router: str, folder: str) -> bool:
    text = repository.source(router).text
    return paths.name(folder) in text or f"{paths.relative(folder, paths.parent(router)).partition('/')[0]}/" in text
