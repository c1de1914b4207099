"""A registry names a file or folder that does not exist.

A stale path makes a loader fail, and in a marketplace it can stop the whole plugin. Paths are compared with their
exact case. A `skills` path that exists and holds no skill is reported too. It is a warning where the host loads the
rest of the plugin without a word, as for a missing file of servers. A template plugin that holds no skill yet is info,
and so is a component that git ignores, which a build makes.

The fix points the entry at its likely new place, or else drops it. It is unsafe because the file may be the thing
that is missing.
The unsafe fix follows a rename that git knows, another case or separator, or the same name elsewhere. A similar name
is only a hint. An entry is dropped only if nothing like it is in the repository, and most of the others are sound.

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

from collections import Counter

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
from skill_lint.toolkit import Cause, RegistryMemberships, is_ignored, is_template_skill, paths, splices
from skill_lint_rules.registry._entries import optional_fix, rewriting
from skill_lint_rules.registry._paths import form_fault, is_passed_over
from skill_lint_rules.registry._whereabouts import whereabouts

_CONSEQUENCES = {
    "skill-file": "the skill cannot be loaded",
    "plugin": "the plugin cannot be installed",
    "served-file": "the skill cannot be downloaded",
}
# The kinds of remote source, each with the key that says where it is.
_REMOTE = {"github": "repo", "url": "url", "git-subdir": "url", "npm": "package"}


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
            is_minor = is_passed_over(registry, listed) and not _is_only_place(registry, entry, listed)
            yield problem._replace(severity=problem.severity or "warning") if is_minor else problem


def _is_only_place(registry: Registry, entry: Entry, listed: Listed) -> bool:
    """Codex looks for skills nowhere else once a manifest gives a well-formed path."""
    is_skills = registry.kind == "plugin" and listed.holds == "skills" and listed.written.node.raw.startswith("./")
    return is_skills and len(entry.fields["skills"].node.items) < 2


def _without_skills(repository: Repository, registry: Registry, listed: Listed, target: str) -> Problems:
    listing = repository.listing
    if (
        listed.holds in ("skills", "skill-file")
        and listing.is_folder(target)
        and target not in repository.derived(_holders)
    ):
        # Claude Code loads the plugin's other skills all the same.
        is_sure = listed.holds == "skills" and paths.name(target) != "skills" and registry.family != "claude"
        is_blank = is_template_skill(paths.join(registry.base, "SKILL.md"))
        yield Problem(
            f"{quoted(listed.written.node.raw)} holds no `SKILL.md`, so no skill is loaded from it.",
            listed.written.span,
            "Point at a skill's folder, or at a folder of skills.",
            listed.written.path,
            severity="info" if is_blank else None if is_sure else "warning",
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
    written, found = listed.written, repository.derived(whereabouts).get(id(listed))
    if listed.holds == "plugin" and (key := _REMOTE.get(written.node.raw)) and key in entry.fields:
        message = f"{quoted(written.node.raw)} is taken for a folder, so the plugin cannot be installed."
        advice = f'Put `{key}` inside the source: `"source": {{"source": "{written.node.raw}", "{key}": ...}}`.'
        return Problem(message, written.span, advice, written.path)
    if listed.holds != "plugin" and is_ignored(repository, listed.candidates[0]):
        message = f"{quoted(written.node.raw)} does not exist, and git ignores it, so a clone lacks it."
        return Problem(message, written.span, "Commit it, unless a build makes it.", written.path, severity="info")
    if not (found and found.is_certain) and _is_unused_default(repository, registry, listed):
        message = f"{quoted(written.node.raw)} does not exist, so the plugin has no {quoted(listed.holds)}."
        return Problem(message, written.span, "Remove the key if that is intended.", written.path, severity="info")
    consequence = _CONSEQUENCES.get(listed.holds, f"the plugin's {quoted(listed.holds)} cannot be loaded")
    message = f"{quoted(written.node.raw)} does not exist, so {consequence}."
    problem = Problem(message, written.span, "Restore it, correct the path, or remove the entry.", written.path)
    if is_adrift := registry.path in repository.derived(_adrift):
        cause = f"Most paths in {quoted(registry.path, 160)} lead nowhere from {quoted(registry.base or '.', 160)}."
        problem = problem._replace(cause=Cause(cause, "Move the file to where its paths start, or correct them."))
    if found is None:
        return problem._replace(fix=None if is_adrift else _drop(repository, registry, entry, listed))
    new, fix = listed.respelt(listed.candidates[0], found.path), None
    advice = f"It is at {quoted(new)}." if found.is_certain else f"Did you mean {quoted(new)}?"
    if ".." in new.split("/") and registry.kind in ("plugin", "marketplace"):
        advice = f"There is a {quoted(found.path, 160)}, outside the folder that these paths must stay in."
    elif found.is_certain:
        fix = rewriting(repository, written, new)
    file = found.path if repository.listing.is_file(found.path) else repository.layout.skill_folders.get(found.path)
    related = (Related("probably this one", FILE_START, file),) if file else ()
    return problem._replace(help=advice, related=related, fix=fix)


def _adrift(repository: Repository) -> set[str]:
    """The registries that miss so often that the fault is more likely their place than their entries."""
    members = repository.derived(RegistryMemberships)
    counts = Counter((registry.path, members.target(listed) is None) for registry, _, listed in members.listed)
    return {path for path, _ in counts if counts[path, True] > max(counts[path, False], 3)}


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
