"""A marketplace entry with `strict: false` meets a `plugin.json` that declares components.

With `strict: false` the entry is the plugin's whole definition. Claude Code does not load a plugin whose
manifest declares components as well.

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

from skill_lint.api import Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint_rules.registry._entries import manifest_for

_COMPONENTS = ("skills", "commands", "agents", "hooks", "outputStyles")


@repository_rule("registry/conflicting-manifest", "error")
def check(repository: Repository) -> Problems:
    for market in (registry for registry in repository.registries if registry.shape == "claude-marketplace"):
        for entry in market.entries:
            strict = entry.fields.get("strict")
            manifest = manifest_for(repository, market, entry) if strict and strict.node.value is False else None
            key = next((key for key in _COMPONENTS if manifest and key in manifest.fields), None)
            if strict and manifest and key:
                yield Problem(
                    f"{quoted(entry.name)} is not strict, but its manifest declares {quoted(key)}, "
                    f"so the plugin does not load.",
                    strict.span,
                    "Remove `strict`, or move the components from `plugin.json` into this entry.",
                    market.path,
                    (Related("declared here", manifest.fields[key].span, manifest.place.path),),
                    # The conflict is documented, but it is certain only where both sides declare components.
                    severity=None if any(key in entry.fields for key in _COMPONENTS) else "warning",
                )
