"""A plugin's files changed since the `--since` revision, and its version did not.

An explicit version is the key under which hosts keep a plugin, so no existing user gets the change, and updating
reports success. The rule runs only with `--since`, as in a pull request with `only-new`. Pages for people and tests do
not count.

## Before

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads tide tables.
---
```

```json .claude-plugin/plugin.json
{"name": "sea", "version": "1.2.0"}
```

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads tide tables. Use when planning a crossing.
---
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sea", "version": "1.2.0"}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sea", "version": "1.2.1"}
```
"""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.api import Entry, Located, Problem, Problems, Repository, Role, quoted, repository_rule
from skill_lint.toolkit import TESTS, counted, paths, shipped_with
from skill_lint_rules.releases._versions import manifest_versions


class _Release(NamedTuple):
    folder: str
    version: Located
    entry: Entry


@repository_rule("releases/version-unchanged", "warning")
def check(repository: Repository) -> Problems:
    base = repository.base
    if not base:
        return
    before = {(release.version.path, release.entry.name): release for release in _releases(base)}
    for release in _releases(repository):
        earlier = before.get((release.version.path, release.entry.name))
        if not earlier or earlier.version.node.raw != release.version.node.raw or earlier.folder != release.folder:
            continue
        files = _files(repository, release) | _files(base, earlier)
        if changed := sorted(path for path in files if _content(repository, path) != _content(base, path)):
            more = f" and {counted(len(changed) - 1, 'other file')}" if len(changed) > 1 else ""
            yield Problem(
                f"{quoted(changed[0])}{more} changed, and the version is still {quoted(release.version.node.raw)}, "
                "so no existing user gets the change.",
                release.version.span,
                "Raise the version, or remove it so that every commit is an update.",
                release.version.path,
            )


def _releases(repository: Repository) -> Iterator[_Release]:
    """A marketplace's version counts where the plugin's own manifest gives none."""
    own = repository.derived(manifest_versions)
    for registry in repository.registries:
        for entry in registry.entries if registry.kind in ("plugin", "marketplace") else ():
            version = entry.fields.get("version")
            folder = registry.base if registry.kind == "plugin" else entry.source and entry.source.candidates[0]
            if version and isinstance(folder, str) and (registry.kind == "plugin" or folder not in own):
                yield _Release(folder, version, entry)


def _files(repository: Repository, release: _Release) -> set[str]:
    listing, entry = repository.listing, release.entry
    listed = [listing.resolve(each.candidates[0]) for each in entry.listed if each.holds != "plugin"]
    # Entries that share the marketplace's own folder each list what is theirs.
    homes = listed if listed and entry.source and not release.folder else [release.folder, *listed]
    found = {path for home in homes for path in (shipped_with(repository, home) if listing.is_folder(home) else [home])}
    tracked = repository.workspace.tracked
    return {
        path
        for path in found
        if repository.role(path) not in (Role.DOCUMENTATION, Role.PAGE, Role.MEMORY)
        and paths.stem(path).lower() not in ("readme", "changelog", "license", "plugin", "marketplace")
        and {*TESTS, "evals", "docs"}.isdisjoint(path[len(release.folder) :].split("/"))
        and (tracked is None or path in tracked or not paths.name(path).startswith("."))
    }


def _content(repository: Repository, path: str) -> object:
    """Git may have converted the line endings in the work tree."""
    content = repository.workspace.read(path)
    return content.replace(b"\r\n", b"\n") if isinstance(content, bytes) else repository.listing.symlinks.get(path)
