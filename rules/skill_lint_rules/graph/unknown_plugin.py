"""A plugin depends on a plugin that its marketplace does not offer.

Claude Code looks a dependency up in the same marketplace, and does not enable a plugin whose dependency it
cannot find. A plugin from another marketplace needs a `marketplace` key, and that marketplace must be
listed under `allowCrossMarketplaceDependenciesOn`. Nothing is reported for a plugin whose marketplace is in
another repository.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./"},
    {"name": "weather", "source": {"source": "npm", "package": "weather"}}
  ]
}
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sailing", "dependencies": ["wether"]}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing", "dependencies": ["weather"]}
```
"""

from skill_lint.api import Located, Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint.toolkit import NearNames, Vertex, family_of

_ALLOWED = "allowCrossMarketplaceDependenciesOn"


@repository_rule("graph/unknown-plugin", "error")
def check(repository: Repository) -> Problems:
    plugins = repository.graph.plugins
    near: dict[str, NearNames] = {}
    for plugin in plugins.vertices:
        needs = plugin.member.fields.get("dependencies")
        # Only Claude Code reads the key.
        if not needs or {family_of(plugin.scope), family_of(needs.path)} != {"claude"}:
            continue
        for _, edge in plugins.dependencies(plugin):
            if edge and not edge.target:
                if plugin.scope not in near:
                    near[plugin.scope] = NearNames(plugins.names(plugin))
                match = near[plugin.scope].nearest(edge.name)
                yield Problem(
                    f"{quoted(plugin.name)} depends on {quoted(edge.name)}, which is not in {quoted(plugin.scope)}, "
                    "so it cannot be installed.",
                    edge.span,
                    f"Did you mean {quoted(match)}?"
                    if match
                    else "Add that plugin, or say which `marketplace` has it.",
                    edge.path,
                )
        for dependency in needs.each():
            yield from _forbidden(repository, plugin, dependency)


def _forbidden(repository: Repository, plugin: Vertex, dependency: Located) -> Problems:
    node, market = dependency.node, repository.data(plugin.scope).root
    other = node.text("marketplace") or (node.string or "").partition("@^")[0].partition("@")[2]
    if not other or not market:
        return
    allowed = market.get(_ALLOWED)
    if other not in (market.text("name"), *(item.raw for item in (allowed.items if allowed else ()))):
        yield Problem(
            f"The marketplace does not allow dependencies on {quoted(other)}, so this one is not installed.",
            (node.get("marketplace") or node).span,
            f"Add it to `{_ALLOWED}`.",
            dependency.path,
            (Related("the marketplace", (allowed or market.get("name") or market).span, plugin.scope),),
        )
