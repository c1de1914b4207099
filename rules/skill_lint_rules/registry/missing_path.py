"""A registry names a file or folder that does not exist.

A stale path makes a loader fail, and in a marketplace it can stop the whole plugin. Paths are compared with their
exact case. A `skills` path that exists and holds no skill is reported too. It is a warning where the host loads the
rest of the plugin without a word, as for a missing file of servers.

The fix points the entry at its likely new place, or else drops it. It is unsafe because the file may be the thing
that is missing.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./", "skills": ["./skills/knots", "./skills/anchors"]}
  ]
}
```

## Good

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./", "skills": ["./skills/knots"]}
  ]
}
```
"""

from skill_lint.api import (
    FILE_START,
    Entry,
    Fix,
    Listed,
    Node,
    Problem,
    Problems,
    Registry,
    Related,
    Repository,
    quoted,
    repository_rule,
)
from skill_lint.model.registries.membership import RegistryMemberships
from skill_lint.syntax import splices
from skill_lint.text import paths
from skill_lint_rules.registry._entries import optional_fix
from skill_lint_rules.registry._paths import form_fault, is_passed_over, renames

_CONSEQUENCES = {
    "skill-file": "the skill cannot be loaded",
    "plugin": "the plugin cannot be installed",
    "served-file": "the skill cannot be downloaded",
}


@repository_rule("registry/missing-path", "error", fixable="unsafe")
def check(repository: Repository) -> Problems:
    rosters = repository.derived(RegistryMemberships)
    served = {registry.path for registry, _, listed in rosters.listed if rosters.target(listed) is not None}
    built = {id(entry) for registry, entry, _ in rosters.described if registry.path not in served}
    for registry, entry, listed in rosters.listed:
        target = rosters.target(listed)
        if form_fault(registry, listed):
            continue
        if target is not None:
            yield from _without_skills(repository, registry, listed, target)
            continue
        # An index with none of its files beside it gets them from the skills when the site is built.
        is_built = listed.holds == "served-file" and id(entry) in built
        is_in_missing_plugin = entry.source and entry.source is not listed and rosters.target(entry.source) is None
        if not is_built and not is_in_missing_plugin:
            problem = _missing(repository, registry, entry, listed)
            # Codex looks for skills nowhere else once it has a well-formed path.
            is_only_place = listed.holds == "skills" and listed.written.node.raw.startswith("./")
            is_minor = is_passed_over(registry, listed) and not is_only_place
            yield problem._replace(severity=problem.severity or "warning") if is_minor else problem


def _without_skills(repository: Repository, registry: Registry, listed: Listed, target: str) -> Problems:
    listing = repository.listing
    if (
        listed.holds in ("skills", "skill-file")
        and listing.is_folder(target)
        and target not in repository.derived(_holders)
    ):
        # Claude Code loads the plugin's other skills all the same.
        is_sure = listed.holds == "skills" and paths.name(target) != "skills" and registry.family != "claude"
        yield Problem(
            f"{quoted(listed.written.node.raw)} holds no `SKILL.md`, so no skill is loaded from it.",
            listed.written.span,
            "Point at a skill's folder, or at a folder of skills.",
            listed.written.path,
            severity=None if is_sure else "warning",
        )


def _holders(repository: Repository) -> set[str]:
    """The folders that have a skill below them, or may have."""
    listing = repository.listing
    unread = (*listing.symlinks, *(path for path in listing.opaque if paths.name(path)[0] not in "._"))
    return {
        folder
        for path in (*repository.skill_paths, *listing.named("SKILL.md"), *unread)
        for folder in paths.ancestors(path)
    }


def _missing(repository: Repository, registry: Registry, entry: Entry, listed: Listed) -> Problem:
    written, source = listed.written, repository.source(listed.written.path)
    consequence = _CONSEQUENCES.get(listed.holds, f"the plugin's {quoted(listed.holds)} cannot be loaded")
    message = f"{quoted(written.node.raw)} does not exist, so {consequence}."
    renamed = repository.derived(renames).get(id(listed))
    if renamed is None and _is_unused_default(repository, registry, listed):
        message = f"{quoted(written.node.raw)} does not exist, so the plugin has no {quoted(listed.holds)}."
        return Problem(message, written.span, "Remove the key if that is intended.", written.path, severity="info")
    if renamed is None:
        advice = "Restore it, correct the path, or remove the entry."
        return Problem(message, written.span, advice, written.path, fix=_drop(repository, registry, entry, listed))
    new = listed.respelt(listed.candidates[0], renamed)
    file = renamed if repository.listing.is_file(renamed) else repository.layout.skill_folders.get(renamed)
    return Problem(
        message,
        written.span,
        f"Did you mean {quoted(new)}?",
        written.path,
        (Related("probably this one", FILE_START, file),) if file else (),
        optional_fix(f"Change the path to {quoted(new)}", splices.replacement(source, written.node, new)),
    )


def _is_unused_default(repository: Repository, registry: Registry, listed: Listed) -> bool:
    """Generated manifests name the usual folder even for a plugin that has only other components."""
    usual = {kind: paths.join(registry.base, kind) for kind in ("skills", "commands", "agents")}
    is_usual = registry.family != "claude" and usual.get(listed.holds) == listed.candidates[0]
    return is_usual and registry.kind == "plugin" and any(map(repository.listing.is_folder, usual.values()))


def _drop(repository: Repository, registry: Registry, entry: Entry, listed: Listed) -> Fix | None:
    is_whole = listed.holds in ("skill-file", "plugin") or listed.written is entry.fields.get("url")
    stale = entry.place.node if is_whole else listed.written.node
    parent, index = repository.derived(_parents).get(id(stale), (None, 0))
    if parent is None or (parent.kind == "map" and not is_whole):
        return None
    return optional_fix("Remove the stale entry", splices.removal(repository.source(registry.path), parent, index))


def _parents(repository: Repository) -> dict[int, tuple[Node, int]]:
    """For each value of a registry, by its `id`, its collection and its place there."""
    return {
        id(child): (node, index)
        for registry in repository.registries
        for node in (registry.root.walk() if registry.root else ())
        for index, child in enumerate(node.items or [value for _, value in node.pairs])
    }
