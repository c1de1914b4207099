"""A plugin is on disk, but the marketplace that lists its siblings leaves it out.

Nobody can install it. Only a marketplace for the same host counts, and only one that lists a sibling
folder. A folder with `skills/` needs no manifest to count. Use the `drafts` option for a plugin that is not ready.
It is info if a page beside the marketplace marks it as "(deprecated)" or the like, or if its manifest gives another
address than its siblings do.

The fix adds an entry with the fields of the last one, as far as the plugin's manifest gives them or all the entries
agree on them. It is unsafe because it publishes the plugin.

## Setup

```markdown plugins/sailing/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

```json plugins/sailing/.claude-plugin/plugin.json
{"name": "sailing"}
```

```json plugins/weather/.claude-plugin/plugin.json
{"name": "weather"}
```

## Bad

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./plugins/sailing"}
  ]
}
```

## Good

```json .claude-plugin/marketplace.json
{
  "name": "harbour",
  "owner": {"name": "Harbour"},
  "plugins": [
    {"name": "sailing", "source": "./plugins/sailing"},
    {"name": "weather", "source": "./plugins/weather"}
  ]
}
```
"""

from collections import Counter
from collections.abc import Collection, Iterator

from skill_lint.api import (
    FILE_START,
    Entry,
    Fix,
    Problem,
    Problems,
    Registry,
    Related,
    Repository,
    Role,
    pattern,
    quoted,
    repository_rule,
)
from skill_lint.toolkit import paths, splices, word_pattern
from skill_lint_rules.registry._entries import manifests, optional_fix, place_of
from skill_lint_rules.registry._unlisted import drafts_option, is_excused

DRAFTS = drafts_option()
_ABSENT = word_pattern(r"(?i)\(<catalogues.absent>\)")
_ON_GITHUB = pattern(r"github\.com/([\w-]++/[\w.-]++)")
# What says something about one plugin, even if all the others say the same.
_OWN_WORDS = ("name", "displayName", "description", "version", "keywords", "tags")
_COMPONENTS = ("skills", "commands", "agents", "hooks", "mcpServers", "lspServers", "outputStyles")


@repository_rule("registry/unregistered-plugin", "warning", fixable="unsafe", options=(DRAFTS,))
def check(repository: Repository) -> Problems:
    reported = set()
    for market in (registry for registry in repository.registries if registry.kind == "marketplace"):
        by_folder = {repository.listing.resolve(e.source.candidates[0]): e for e in market.entries if e.source}
        by_parent = {paths.parent(folder): entry for folder, entry in by_folder.items() if folder != market.base}
        names = {entry.name for entry in market.entries}
        for folder, own in repository.derived(manifests).items():
            manifest = own.get(market.family) or (own.get("agent") if market.family == "copilot" else None)
            sibling = by_parent.get(paths.parent(folder))
            if not manifest or not manifest.entries or not sibling or folder in by_folder or folder in reported:
                continue
            plugin, drafts = manifest.entries[0], repository.settings.for_path(manifest.path).option(DRAFTS)
            if folder == market.base or plugin.name in names or is_excused(repository, folder, drafts):
                continue
            reported.add(folder)
            is_elsewhere = _lives_elsewhere(repository, plugin, by_folder)
            yield Problem(
                f"{quoted(plugin.name or folder)} is not listed in {quoted(market.path)}, so nobody can install it.",
                place_of(plugin).span,
                "Add an entry, or name the folder in this rule's `drafts` option.",
                manifest.path,
                (Related("its sibling is listed here", place_of(sibling).span, market.path),),
                _fix(repository, market, sibling, plugin, folder),
                severity="info" if _is_withheld(repository, market, folder) or is_elsewhere else None,
            )
        for folder, path in _without_manifest(repository, market, by_folder):
            drafts = repository.settings.for_path(path).option(DRAFTS)
            if (
                folder not in reported
                and paths.name(folder) not in names
                and not is_excused(repository, folder, drafts)
            ):
                reported.add(folder)
                yield Problem(
                    f"{quoted(folder)} is not listed in {quoted(market.path)}, so nobody can install it.",
                    FILE_START,
                    "Add an entry, or name the folder in this rule's `drafts` option.",
                    path,
                    (
                        Related(
                            "its sibling is listed here", place_of(by_parent[paths.parent(folder)]).span, market.path
                        ),
                    ),
                    severity="info" if _is_withheld(repository, market, folder) else None,
                )


def _is_withheld(repository: Repository, market: Registry, folder: str) -> bool:
    pages = (path for path, role in repository.layout.roles.items() if role in (Role.PAGE, Role.MEMORY))
    texts = (repository.source(path).text for path in pages if paths.parent(path) == market.base)
    name = paths.name(folder)
    return any(name in line and _ABSENT.search(line.replace(name, "")) for text in texts for line in text.splitlines())


def _lives_elsewhere(repository: Repository, plugin: Entry, listed: Collection[str]) -> bool:
    """Whether it names a repository of its own, while the listed plugins all name one other."""
    held = (own for folder, own in repository.derived(manifests).items() if folder in listed)
    theirs = {home for own in held for manifest in own.values() for each in manifest.entries for home in _homes(each)}
    return len(theirs) == 1 and bool(homes := _homes(plugin)) and homes.isdisjoint(theirs)


def _homes(plugin: Entry) -> set[str]:
    addresses = (plugin.place.node.text(key) or "" for key in ("repository", "homepage"))
    return {found[1].lower().removesuffix(".git") for found in map(_ON_GITHUB.search, addresses) if found}


def _without_manifest(repository: Repository, market: Registry, listed: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each folder that has skills as a plugin does, among folders that are mostly listed, with its first skill."""
    layout, counts = repository.layout, Counter(paths.parent(folder) for folder in listed if folder != market.base)
    held = {paths.parent(folder): path for folder, path in reversed(layout.skill_folders.items())}
    homes = {paths.parent(shelf): path for shelf, path in held.items() if paths.name(shelf) == "skills"}
    known = {*layout.plugins, *layout.skill_folders, market.base}
    homes = {home: path for home, path in homes.items() if home not in known and not paths.name(home).startswith(".")}
    others = Counter(map(paths.parent, homes))
    return ((home, path) for home, path in homes.items() if counts[paths.parent(home)] > others[paths.parent(home)])


def _fix(repository: Repository, market: Registry, sibling: Entry, plugin: Entry, folder: str) -> Fix | None:
    plugins = market.root.get("plugins") if market.root else None
    # A Codex entry also needs a policy, which is the author's to choose.
    if not plugins or not plugin.name or not sibling.source or market.family == "codex":
        return None
    entry: dict[str, object] = {}
    for key, value in sibling.place.node.pairs:
        own, others = plugin.place.node.get(key.raw), (item.get(key.raw) for item in plugins.items)
        is_shared = len(plugins.items) > 1 and all(other and other.plain() == value.plain() for other in others)
        if key.raw == "source":
            entry[key.raw] = sibling.source.respelt(sibling.source.candidates[0], folder)
        elif own and key.raw not in _COMPONENTS:
            entry[key.raw] = own.plain()
        elif is_shared and key.raw not in (*_COMPONENTS, *_OWN_WORDS):
            entry[key.raw] = value.plain()
    splice = splices.addition(repository.source(market.path), plugins, {"name": plugin.name, **entry})
    return optional_fix(f"Add it to {quoted(market.path)}", splice)
