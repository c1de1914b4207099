"""A project enables a plugin by a name that its own marketplace does not have.

A key of `enabledPlugins` is `plugin@marketplace`, with the `name` of each. With any other, the plugin is not loaded.
Keys for other people's marketplaces are not checked.

## Setup

```json .claude-plugin/marketplace.json
{"name": "harbour", "owner": {"name": "Harbour"}, "plugins": [{"name": "sailing", "source": "./"}]}
```

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .claude/settings.json
{"enabledPlugins": {"sailing@sailing": true, "fishing@harbour": true}}
```

## Good

```json .claude/settings.json
{"enabledPlugins": {"sailing@harbour": true, "fishing@elsewhere": true}}
```
"""

from skill_lint.api import Problem, Problems, Repository, did_you_mean, quoted, repository_rule
from skill_lint.model.registries.types import Registry
from skill_lint.text import paths


@repository_rule("graph/unknown-enabled-plugin", "warning")
def check(repository: Repository) -> Problems:
    for market in repository.registry_files.outlines:
        path = paths.join(market.base, ".claude/settings.json")
        if market.shape == "claude-marketplace" and repository.listing.is_file(path):
            yield from _unknown(repository, market, path)


def _unknown(repository: Repository, market: Registry, path: str) -> Problems:
    settings, own = repository.data(path).root, market.root.text("name") if market.root else None
    enabled = settings.get("enabledPlugins") if settings else None
    if not settings or not enabled or not own:
        return
    offered = {entry.name for entry in market.entries}
    for key in (key for key, value in enabled.pairs if value.value is not False):
        plugin, _, place = key.raw.partition("@")
        if place == own and plugin not in offered:
            message = f"The marketplace {quoted(own)} has no plugin {quoted(plugin)}, so nothing is enabled."
            yield Problem(message, key.span, did_you_mean(plugin, offered) or "Correct the key, or remove it.", path)
        elif plugin in offered and place == plugin != own and not settings.at(("extraKnownMarketplaces", place)):
            message = f"The marketplace here is called {quoted(own)}, not {quoted(place)}, so nothing is enabled."
            yield Problem(message, key.span, f"Write {quoted(f'{plugin}@{own}')}.", path)
