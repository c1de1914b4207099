"""The settings enable a plugin by an id that its marketplace does not have.

An id is `plugin@marketplace`. It is judged only against a marketplace in the same repository: where the plugin is
not listed, or where the part after `@` is the name of one of its plugins or a near miss of its own.

## Setup

```json .claude-plugin/marketplace.json
{"name": "harbour", "owner": {"name": "Harbour"}, "plugins": [{"name": "sailing", "source": "./"}]}
```

## Bad

```json .claude/settings.json
{"enabledPlugins": {"sailing@sailing": true}}
```

## Good

```json .claude/settings.json
{"enabledPlugins": {"sailing@harbour": true}}
```
"""

from skill_lint.api import Problem, Problems, Repository, did_you_mean, quoted, repository_rule
from skill_lint.toolkit import nearest
from skill_lint_rules.settings._files import claude_settings


@repository_rule("settings/unknown-plugin", "warning")
def check(repository: Repository) -> Problems:
    markets = {
        name: {entry.name for entry in registry.entries}
        for registry in repository.registries
        if registry.shape == "claude-marketplace" and registry.root and (name := registry.root.text("name"))
    }
    for path in repository.derived(claude_settings):
        root = repository.data(path).root
        enabled, extra = (root and root.get(key) for key in ("enabledPlugins", "extraKnownMarketplaces"))
        for key in (key for key, value in (enabled.pairs if enabled else ()) if value.value is not False):
            plugin, _, market = key.raw.partition("@")
            if market in markets and plugin not in markets[market]:
                message = f"The marketplace {quoted(market)} lists no {quoted(plugin)}, so nothing is enabled."
                yield Problem(message, key.span, did_you_mean(plugin, markets[market]) or "Remove it.", path)
            elif market not in markets and not (extra and extra.get(market)):
                for name, plugins in markets.items():
                    if plugin in plugins and (not market or market in plugins or nearest(market, [name], 0.85)):
                        message = f"{quoted(key.raw)} does not name the plugin's marketplace, so nothing is enabled."
                        yield Problem(message, key.span, f"Write {quoted(f'{plugin}@{name}')}.", path)
