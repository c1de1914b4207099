"""A marketplace entry does not go with the plugin's `plugin.json`.

With `strict: false` the entry is the plugin's whole definition. If it lists components, Claude Code does not load a
plugin that has any `plugin.json`. Where a plugin has none in `.claude-plugin/`, one at its top must be valid.

Codex reads the first of an Agent Plugins manifest, its own, Claude Code's and Cursor's, and follows no symlink to it.
That manifest must have the entry's name, and the types that Codex expects. With no manifest, the entry stands in for
one if it has any key beyond `name`, `source` and `policy`.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

```json .claude-plugin/plugin.json
{"name": "sailing", "skills": "./skills/"}
```

## Bad

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./", "strict": false, "skills": ["./skills/knots"]}
  ]
}
```

## Good

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./"}
  ]
}
```
"""

from collections.abc import Iterator

import skill_lint_schemas
from skill_lint.api import Entry, Problem, Problems, Registry, Related, Repository, quoted, repository_rule
from skill_lint.toolkit import bundled_mismatches, paths, read_manifest
from skill_lint_rules.registry._codex_install import codex_refusals
from skill_lint_rules.registry._entries import manifest_for, place_of
from skill_lint_rules.registry._paths import any_fault

_COMPONENTS = ("skills", "commands", "agents", "hooks", "outputStyles", "themes", "experimental.themes")
_SCHEMA = "claude-plugin.schema.json"


@repository_rule("registry/conflicting-manifest", "error")
def check(repository: Repository) -> Problems:
    for market in repository.registries:
        for entry in market.entries if market.shape in ("claude-marketplace", "codex-marketplace") else ():
            judge = _for_claude_code if market.family == "claude" else codex_refusals
            yield from judge(repository, market, entry)


def _for_claude_code(repository: Repository, market: Registry, entry: Entry) -> Problems:
    yield from _top_manifest(repository, entry)
    strict = entry.fields.get("strict")
    key = next((key for key in _COMPONENTS if entry.place.node.at(key.split("."))), None)
    if key and strict and strict.node.value is False and (manifest := manifest_for(repository, market, entry)):
        yield Problem(
            f"{quoted(entry.name)} is not strict and lists {quoted(key)}, but it also has a `plugin.json`, "
            f"so Claude Code does not load it.",
            strict.span,
            "Remove `strict`, or remove the `plugin.json`.",
            market.path,
            (Related("the manifest", place_of(manifest).span, manifest.place.path),),
        )


def _top_manifest(repository: Repository, entry: Entry) -> Problems:
    """With no manifest of its own, Claude Code checks one at the plugin's top on installing, and then ignores it."""
    listing = repository.listing
    folder = listing.resolve(entry.source.candidates[0]) if entry.source else None
    if folder is None or not listing.is_file(path := paths.join(folder, "plugin.json")):
        return
    if listing.status(paths.join(folder, ".claude-plugin/plugin.json")) != "missing":
        return
    manifest = read_manifest(repository.workspace, Registry("plugin", "claude-plugin", path, folder, None))
    if fault := next(_faults(repository, manifest), None):
        message = f"{fault.message} Claude Code checks this file, and refuses to install {quoted(entry.name)}."
        yield Problem(
            message, fault.span, "Correct it, or add `.claude-plugin/plugin.json`, which is read first.", path
        )


def _faults(repository: Repository, manifest: Registry) -> Iterator[Problem]:
    data = repository.data(manifest.path)
    if not manifest.root or data.quirks:
        yield Problem("It is not valid JSON.", (data.fault or data.quirks[0]).span)
        return
    tolerated = skill_lint_schemas.load(_SCHEMA)["x-tolerated"]
    found = bundled_mismatches(manifest.root, _SCHEMA)
    yield from (problem for problem, _, steps in found if not steps or steps[0] not in tolerated)
    for listed in (listed for entry in manifest.entries for listed in entry.listed):
        if fault := any_fault(manifest, listed):
            yield Problem(f"{quoted(listed.written.node.raw)} {fault}.", listed.written.span)
