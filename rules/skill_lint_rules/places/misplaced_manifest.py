"""A manifest or a marketplace lies outside `.claude-plugin/`, so Claude Code does not read it.

The folder has lost its dot or is misspelt, or `marketplace.json` lies at the root. Nothing is reported once the file
is also where a host reads it.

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


@repository_rule("places/misplaced-manifest", "warning")
def check(repository: Repository) -> Problems:
    listing, known = repository.listing, repository.layout.registries
    for name, noun in (("plugin.json", "manifest"), ("marketplace.json", "marketplace")):
        for path in listing.named(name):
            folder = paths.parent(path)
            if path in known or not (_FOLDER.fullmatch(paths.name(folder)) or path == "marketplace.json"):
                continue
            # A folder of that name may also be the plugin itself.
            is_plugin = any(listing.has(paths.join(folder, part)) for part in ("skills", "commands", "agents"))
            base = folder if is_plugin and not paths.name(folder).startswith(".") else paths.parent(folder)
            wanted = paths.join(base, f".claude-plugin/{name}")
            is_served = listing.has(wanted) or any(
                paths.name(other) == name and home in (base, folder) for other, home in known.items()
            )
            if not is_served and not is_shown_only(repository, path) and _fits(repository.data(path).root, noun):
                message = f"Claude Code does not read a {noun} at {quoted(path)}."
                yield Problem(message, help=f"Move it to {quoted(wanted)}.", path=path)


def _fits(root: Node | None, noun: str) -> bool:
    """Other products have files of these names too."""
    if root is None or not root.text("name"):
        return False
    return noun == "manifest" or root.at(("plugins", 0, "source")) is not None
