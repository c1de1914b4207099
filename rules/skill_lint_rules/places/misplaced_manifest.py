"""A manifest or a marketplace lies outside `.claude-plugin/`, so Claude Code does not read it.

The folder has lost its dot or is misspelt, or `marketplace.json` lies at the root. Nothing is reported once the file
is also where a host reads it. A `plugin.json` at the top of a marketplace's plugin is a warning if it gives
components or a version that the entry lacks, and else info.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json claude-plugin/plugin.json
{"name": "sailing"}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing"}
```
"""

from skill_lint.api import Node, Problem, Problems, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import paths
from skill_lint_rules.places._homes import is_shown_only

_FOLDER = pattern(r"(?i)\.claude|[._]?claude[-_.]?plugins?")
_EFFECTIVE = ("version", "skills", "commands", "agents", "hooks", "mcpServers", "lspServers", "userConfig")


@repository_rule("places/misplaced-manifest", "warning")
def check(repository: Repository) -> Problems:
    listing, known = repository.listing, repository.layout.registries
    markets = (each for each in repository.registries if each.shape == "claude-marketplace")
    sold = {entry.source.candidates[0]: entry for market in markets for entry in market.entries if entry.source}
    for name, noun in (("plugin.json", "manifest"), ("marketplace.json", "marketplace")):
        for path in listing.named(name):
            folder = paths.parent(path)
            entry = sold.get(folder) if noun == "manifest" else None
            if path in known or not (entry or _FOLDER.fullmatch(paths.name(folder)) or path == "marketplace.json"):
                continue
            # A folder of that name may also be the plugin itself.
            is_plugin = any(listing.has(paths.join(folder, part)) for part in ("skills", "commands", "agents"))
            base = folder if entry or (is_plugin and not paths.name(folder).startswith(".")) else paths.parent(folder)
            wanted, root = paths.join(base, f".claude-plugin/{name}"), repository.data(path).root
            is_served = listing.has(wanted) or any(
                paths.name(other) == name and home in (base, folder) for other, home in known.items()
            )
            if root and not is_served and not is_shown_only(repository, path) and _fits(repository, root, noun):
                is_lost = not entry or any(root.get(key) and key not in entry.fields for key in _EFFECTIVE)
                message = f"Claude Code does not read a {noun} at {quoted(path)}."
                advice = f"Move it to {quoted(wanted)}."
                yield Problem(message, help=advice, path=path, severity=None if is_lost else "info")


def _fits(repository: Repository, root: Node, noun: str) -> bool:
    """Other products have files of these names too."""
    first = root.at(("plugins", 0))
    is_market = first and (first.get("source") or first.text("path") in repository.layout.plugins)
    return bool(root.text("name") and (noun == "manifest" or is_market))
