"""A registry gives another version than the skill or plugin itself.

One of the two was forgotten in a release. Claude Code takes the version from `plugin.json`, so a catalogue
that disagrees advertises something that users do not get.

The unsafe fix raises the registry's version to the skill's or plugin's own. Where the registry is ahead, either may
be the one that is right, so there is no fix.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.3.0"}
```

## Bad

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./", "version": "1.2.0"}
  ]
}
```

## Good

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./", "version": "1.3.0"}
  ]
}
```
"""

from skill_lint.api import Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint.toolkit import RegistryMemberships, parse_version
from skill_lint_rules.registry._entries import drifted, rewriting


@repository_rule("registry/version-drift", "warning", fixable="unsafe")
def check(repository: Repository) -> Problems:
    for registry, entry, copy, original in drifted(repository, "version"):
        listed, own = copy.node.raw, original.node.raw
        is_same = parse_version(listed) is not None and parse_version(listed) == parse_version(own)
        # A registry may keep the entries of older versions beside the current one.
        if is_same or (registry.path, original.path, own) in repository.derived(_registered):
            continue
        is_behind = (old := parse_version(listed)) is not None and (new := parse_version(own)) is not None and old < new
        yield Problem(
            f"{quoted(entry.name)} is listed as version {quoted(listed)}, "
            f"but {quoted(original.path)} says {quoted(own)}.",
            copy.span,
            "Make the two agree, or state the version in one place only.",
            copy.path,
            (Related("its own version", original.span, original.path),),
            rewriting(repository, copy, own) if is_behind else None,
        )


def _registered(repository: Repository) -> set[tuple[str, str, str]]:
    return {
        (registry.path, skill.path, entry.fields["version"].node.raw)
        for registry, entry, skill in repository.derived(RegistryMemberships).described
        if "version" in entry.fields
    }
