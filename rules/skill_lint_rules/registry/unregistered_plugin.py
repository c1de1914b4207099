"""A plugin is on disk, but the marketplace that lists its siblings leaves it out.

Nobody can install it. Only a marketplace for the same host counts, and only one that lists a sibling
folder, or one in a neighbouring category. A folder with skills, commands or agents needs no manifest to count.
Use the `drafts` option for a plugin that is not ready.
It is info if the marketplace leaves out most of a large folder, if the plugin is named as a template or an example, if
a page beside the marketplace marks it as "(deprecated)" or the like or installs it another way, or if its manifest
gives another address than its siblings do.

The fix adds an entry with the fields of the last one, as far as the plugin's manifest gives them. It is unsafe
because it publishes the plugin, and it is not offered with info.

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
    pattern,
    quoted,
    repository_rule,
)
from skill_lint.toolkit import paths, splices
from skill_lint_rules._audience import is_sample
from skill_lint_rules._headers import has_skill_header
from skill_lint_rules.registry._entries import manifests, optional_fix, place_of
from skill_lint_rules.registry._unlisted import drafts_option, is_excused, is_selection, is_withheld

DRAFTS = drafts_option()
_ON_GITHUB = pattern(r"github\.com/([\w-]++/[\w.-]++)")
_COMPONENTS = ("skills", "commands", "agents", "hooks", "mcpServers", "lspServers", "outputStyles")
# A plugin's folder, the file to report it in, and its manifest.
_Candidate = tuple[str, str, Entry | None]


@repository_rule("registry/unregistered-plugin", "warning", fixable="unsafe", options=(DRAFTS,))
def check(repository: Repository) -> Problems:
    reported = set()
    markets = [registry for registry in repository.registries if registry.kind == "marketplace"]
    for market in markets:
        # A marketplace inside a plugin, for local installs, answers for no other plugin.
        if market.base in repository.layout.plugins and any(_is_above(other, market) for other in markets):
            continue
        listed = {repository.listing.resolve(e.source.candidates[0]): e for e in market.entries if e.source}
        shelves = {
            _shelf(folder, up): entry for up in (2, 1) for folder, entry in listed.items() if folder != market.base
        }
        names = {entry.name for entry in market.entries}
        candidates = (*_with_manifest(repository, market), *_without_manifest(repository, market, listed))
        counts = Counter((paths.parent(folder), folder in listed) for folder in repository.layout.plugins)
        for folder, path, plugin in candidates:
            sibling = shelves.get(_shelf(folder, 1)) or shelves.get(_shelf(folder, 2))
            name = plugin.name if plugin else paths.name(folder)
            if not sibling or folder in listed or folder in reported or folder == market.base or name in names:
                continue
            if is_excused(repository, folder, repository.settings.for_path(path).option(DRAFTS)):
                continue
            reported.add(folder)
            is_meant = (
                is_selection(counts[paths.parent(folder), True], counts[paths.parent(folder), False])
                or is_sample(folder, None)
                or is_withheld(repository, market, folder)
                or (plugin and _lives_elsewhere(repository, plugin, listed))
            )
            yield Problem(
                f"{quoted(name or folder)} is not listed in {quoted(market.path)}, so nobody can install it.",
                place_of(plugin).span if plugin else FILE_START,
                "Add an entry, or name the folder in this rule's `drafts` option.",
                path,
                (Related("its sibling is listed here", place_of(sibling).span, market.path),),
                _fix(repository, market, sibling, plugin, folder) if plugin and not is_meant else None,
                severity="info" if is_meant else None,
            )


def _is_above(outer: Registry, inner: Registry) -> bool:
    return outer.family == inner.family and outer.base != inner.base and paths.is_within(inner.base, outer.base)


def _shelf(folder: str, up: int) -> tuple[str, int]:
    """What siblings share: the folder above, or the one above their categories unless that is the root."""
    above = paths.parent(paths.parent(folder)) if up == 2 else ""
    return (above, 2) if above else (paths.parent(folder), 1)


def _with_manifest(repository: Repository, market: Registry) -> Iterator[_Candidate]:
    for folder, own in repository.derived(manifests).items():
        manifest = own.get(market.family) or (own.get("agent") if market.family == "copilot" else None)
        if manifest and manifest.entries:
            yield folder, manifest.path, manifest.entries[0]


def _lives_elsewhere(repository: Repository, plugin: Entry, listed: Collection[str]) -> bool:
    """Whether it names a repository of its own, while the listed plugins all name one other."""
    held = (own for folder, own in repository.derived(manifests).items() if folder in listed)
    theirs = {home for own in held for manifest in own.values() for each in manifest.entries for home in _homes(each)}
    return len(theirs) == 1 and bool(homes := _homes(plugin)) and homes.isdisjoint(theirs)


def _homes(plugin: Entry) -> set[str]:
    addresses = (plugin.place.node.text(key) or "" for key in ("repository", "homepage"))
    return {found[1].lower().removesuffix(".git") for found in map(_ON_GITHUB.search, addresses) if found}


def _without_manifest(repository: Repository, market: Registry, listed: Collection[str]) -> Iterator[_Candidate]:
    """Each folder that has components as a plugin does, among folders that are mostly listed."""
    layout, listing = repository.layout, repository.listing
    known = {*layout.plugins, *layout.skill_folders, market.base}
    kinds = ("skills", "commands", "agents") if market.family == "claude" else ("skills",)
    for parent, count in Counter(paths.parent(folder) for folder in listed if folder != market.base).items():
        homes = (home for home in listing.children(parent) if home not in known and paths.name(home)[0] != ".")
        found = [(home, path, None) for home in homes if (path := _first_component(repository, home, kinds))]
        yield from found if count > len(found) else ()


def _first_component(repository: Repository, home: str, kinds: Collection[str]) -> str | None:
    held = (path for kind in kinds for path in sorted(repository.listing.children(f"{home}/{kind}")))
    files = (repository.layout.skill_folders.get(path, path) for path in held)
    return next((path for path in files if path.endswith(".md") and has_skill_header(repository, path)), None)


def _fix(repository: Repository, market: Registry, sibling: Entry, plugin: Entry, folder: str) -> Fix | None:
    plugins = market.root.get("plugins") if market.root else None
    # A Codex entry also needs a policy, which is the author's to choose.
    if not plugins or not plugin.name or not sibling.source or market.family == "codex":
        return None
    entry: dict[str, object] = {}
    for key, _ in sibling.place.node.pairs:
        if key.raw == "source":
            entry[key.raw] = sibling.source.respelt(sibling.source.candidates[0], folder)
        elif key.raw not in _COMPONENTS and (own := plugin.place.node.get(key.raw)):
            entry[key.raw] = own.plain()
    splice = splices.addition(repository.source(market.path), plugins, {"name": plugin.name, **entry})
    return optional_fix(f"Add it to {quoted(market.path)}", splice)
