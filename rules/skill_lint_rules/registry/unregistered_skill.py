"""A skill is on disk, but the registry that lists its siblings leaves it out.

Whoever loads or installs through the registry does not get the skill. This is a warning in a harness with a
registry, and where a manifest, a marketplace or an index lists the sibling folders one by one, even if Claude Code
scans the folder anyway. It is info where the list is a selection that leaves out most of a large folder, or
where a page beside it marks the skill as "(deprecated)" or installs it with `skills add`. A skill that lies outside
every plugin of a marketplace is a warning at the root or in `skills/`, and else info. One under `.claude/` or
`.agents/` is never reported, and neither is a copy of one that is listed.

Mark a draft with `draft: true`, at the top of the frontmatter or under `metadata`, or use the `drafts`
option. The fix adds an entry in the style of the last one. It is unsafe because it publishes the skill, and
it gives no step.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

```markdown skills/ropes/SKILL.md
---
name: ropes
description: Picks a rope for a load.
---
```

## Bad

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./", "skills": ["./skills/knots"]}
  ]
}
```

## Good

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./", "skills": ["./skills/knots", "./skills/ropes"]}
  ]
}
```
"""

from collections import Counter
from itertools import islice

from skill_lint.api import (
    FILE_START,
    Entry,
    Located,
    Problem,
    Problems,
    Registry,
    Related,
    Repository,
    Role,
    Skill,
    quoted,
    repository_rule,
)
from skill_lint.toolkit import RegistryMemberships, paths
from skill_lint_rules.registry._entries import optional_fix, place_of
from skill_lint_rules.registry._strays import stray_skills
from skill_lint_rules.registry._unlisted import drafts_option, is_draft, is_excused, is_selection, is_withheld

DRAFTS = drafts_option()


@repository_rule("registry/unregistered-skill", "warning", fixable="unsafe", options=(DRAFTS,))
def check(repository: Repository) -> Problems:
    if not repository.layout.registries:
        return
    rosters = repository.derived(RegistryMemberships)
    for skill in repository.reported_skills:
        if skill.role is Role.ORCHESTRATOR or rosters.is_listed(skill.path) or is_draft(skill.frontmatter):
            continue
        drafts = repository.settings.for_path(skill.path).option(DRAFTS)
        own = skill.folder if skill.role is Role.SKILL else skill.path
        for problem in _unlisted(repository, skill):
            is_in_doubt = any(paths.is_within(own, base) for base in repository.derived(_unreadable))
            is_copy = skill.role is Role.SKILL and (skill.name, skill.description) in repository.derived(_listed)
            if not is_in_doubt and not is_copy and not is_excused(repository, own, drafts):
                yield problem


def _listed(repository: Repository) -> set[tuple[str, str]]:
    rosters = repository.derived(RegistryMemberships)
    return {(skill.name, skill.description) for skill in repository.skills if rosters.is_listed(skill.path)}


def _unreadable(repository: Repository) -> list[str]:
    """The folders that a registry which cannot be parsed may be about."""
    return [each.base if each.kind != "index" else "" for each in repository.registries if not each.root]


def _unlisted(repository: Repository, skill: Skill) -> Problems:
    rosters, name = repository.derived(RegistryMemberships), skill.frontmatter.get("name")
    roster, span = rosters.roster_for(skill.path), name.span if name else FILE_START
    if roster:
        registry = roster.registry
        where = paths.parent(registry.path) if registry.shape == "skill-definition" else registry.path
        last = roster.listed.written if roster.listed else place_of(roster.entry) if roster.entry else None
        fields = {key.raw: value.string.strip() for key, value in skill.frontmatter.pairs if value.string}
        fields["description"] = skill.description
        # Which of several plugins should get the skill is the author's choice.
        is_shared = rosters.is_shared(paths.parent(skill.folder))
        splice = None if is_shared else rosters.registration(skill.path, skill.name, fields)
        is_scanned = _is_scanned(registry, roster.entry, skill)
        is_meant = registry.kind != "harness" and (
            paths.parent(skill.folder) in repository.derived(_selected_from)
            or is_withheld(repository, registry, skill.folder)
        )
        outcome = "so the list is out of date" if is_scanned else "so whatever relies on that list misses it"
        yield Problem(
            f"{quoted(skill.name)} is not listed in {quoted(where)}, {outcome}.",
            span,
            "Add an entry, or mark the skill with `draft: true` under `metadata`.",
            skill.path,
            (Related("the last entry", last.span, last.path),) if last else (),
            None if is_meant else optional_fix(f"Add it to {quoted(where)}", splice),
            "info" if is_meant else None,
        )
    elif sibling := repository.derived(_sold_singly).get(paths.parent(skill.folder)):
        if not skill.folder or skill.folder in repository.layout.plugins:
            return  # `registry/unregistered-plugin` reports it.
        yield Problem(
            f"{quoted(skill.name)} is not listed in {quoted(sibling.path)}, so nobody can install it.",
            span,
            "Add an entry, or mark the skill with `draft: true` under `metadata`.",
            skill.path,
            (Related("its sibling is listed here", sibling.span, sibling.path),),
        )
    elif skill.path in repository.derived(_in_no_plugin) and skill.path not in repository.derived(stray_skills):
        message = f"{quoted(skill.name)} is in no plugin's skills, so the marketplace does not install it."
        is_shipped = paths.parent(skill.folder) in ("", "skills") and skill.folder[:1].isalnum()
        advice = "Move it into a plugin's `skills/`, or list it."
        yield Problem(message, span, advice, skill.path, severity=None if is_shipped else "info")


def _is_scanned(registry: Registry, entry: Entry | None, skill: Skill) -> bool:
    """A list adds to the plugin's `skills/`, unless it is that of an entry for the marketplace's own folder."""
    plugin = entry.source.candidates[0] if entry and entry.source else registry.base
    is_complete = registry.kind == "marketplace" and plugin == registry.base
    return (
        registry.family == "claude" and not is_complete and paths.parent(skill.folder) == paths.join(plugin, "skills")
    )


def _selected_from(repository: Repository) -> set[str]:
    rosters, folders = repository.derived(RegistryMemberships), repository.layout.skill_folders
    counts = Counter((paths.parent(folder), rosters.is_listed(path)) for folder, path in folders.items())
    return {parent for parent, _ in counts if is_selection(counts[parent, True], counts[parent, False])}


def _sold_singly(repository: Repository) -> dict[str, Located]:
    """The folders most of whose skills are each a plugin of a marketplace, with the last such entry."""
    folders, listing = repository.layout.skill_folders, repository.listing
    entries = (entry for registry in repository.registries for entry in registry.entries)
    sold = {listing.resolve(entry.source.candidates[0]): place_of(entry) for entry in entries if entry.source}
    sold = {folder: place for folder, place in sold.items() if folder and folder in folders}
    counts, sizes = Counter(map(paths.parent, sold)), Counter(map(paths.parent, folders))
    lasts = {paths.parent(folder): place for folder, place in sold.items()}
    return {parent: place for parent, place in lasts.items() if 2 * counts[parent] > sizes[parent]}


def _in_no_plugin(repository: Repository) -> set[str]:
    """The few skills that no plugin of a marketplace holds. Many of them are another collection, not an oversight."""
    if not any(registry.kind == "marketplace" for registry in repository.registries):
        return set()
    rosters, folders = repository.derived(RegistryMemberships), repository.layout.skill_folders
    outermost = [path for folder, path in folders.items() if paths.enclosing(folder, folders) is None]
    held = (path for path in outermost if rosters.is_listed(path) or _is_in_plugin(repository, path))
    shipped = {repository.agent_skill(path).name for path in held}
    most = 3 + len(shipped) // 5 if shipped else 0
    strays = set(islice((path for path in outermost if repository.agent_skill(path).name not in shipped), most + 1))
    return strays if len(strays) <= most else set()


def _is_in_plugin(repository: Repository, path: str) -> bool:
    plugin = repository.plugin_of(path)
    return plugin is not None and repository.scopes[path] == paths.join(plugin, "skills")
