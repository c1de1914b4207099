"""A marketplace entry does not go with the plugin's `plugin.json`.

With `strict: false` the entry is the plugin's whole definition. If it lists components, Claude Code does not load a
plugin that has any `plugin.json`. Codex needs a `plugin.json`, and installs the plugin only if that has the entry's
name.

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

from skill_lint.api import Entry, Problem, Problems, Registry, Related, Repository, quoted, repository_rule
from skill_lint.text import paths
from skill_lint_rules.registry._entries import manifest_for, place_of
from skill_lint_rules.registry._paths import form_fault

_COMPONENTS = ("skills", "commands", "agents", "hooks", "outputStyles", "themes", "experimental.themes")
_CODEX_MANIFESTS = [f".{host}-plugin/plugin.json" for host in ("codex", "claude", "cursor")]


@repository_rule("registry/conflicting-manifest", "error")
def check(repository: Repository) -> Problems:
    for market in repository.registries:
        for entry in market.entries if market.shape in ("claude-marketplace", "codex-marketplace") else ():
            judge = _for_claude_code if market.family == "claude" else _for_codex
            yield from judge(repository, market, entry)


def _for_claude_code(repository: Repository, market: Registry, entry: Entry) -> Problems:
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


def _for_codex(repository: Repository, market: Registry, entry: Entry) -> Problems:
    source, listing = entry.source, repository.listing
    if not source or not entry.name or not listing.is_folder(source.candidates[0]) or form_fault(market, source):
        return
    folder = listing.resolve(source.candidates[0])
    if manifest := manifest_for(repository, market, entry):
        name = manifest.name if manifest.name.strip() else paths.name(folder)
        if name and name != entry.name:
            yield Problem(
                f"The entry is {quoted(entry.name)} and its plugin {quoted(name)}, so Codex refuses to install it.",
                place_of(entry).span,
                "Use the same name in both places.",
                market.path,
                (Related("the plugin's own name", place_of(manifest).span, manifest.place.path),),
            )
    elif all(listing.status(paths.join(folder, file)) == "missing" for file in _CODEX_MANIFESTS):
        message = f"{quoted(source.written.node.raw)} has no manifest that Codex reads, so it refuses to install it."
        yield Problem(message, source.written.span, "Add `.codex-plugin/plugin.json` there.", market.path)
