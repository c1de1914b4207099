"""The manifests of one plugin for different hosts give different versions.

One of them was forgotten at a release, and that host's users get no update. Any `.HOST-plugin/plugin.json` counts, and
so does a `plugin.json` beside those or in `.github/plugin`. Where Claude Code finds no version in a manifest, that of
the marketplace's entry counts. So does a published `package.json`, a `VERSION` file, or a `plugin.yaml` or `apm.yml` in
the plugin's folder, where it is ahead. A manifest or a package at the top of that folder under another name may be
released apart, so that is info.

## Bad

```json .codex-plugin/plugin.json
{"name": "sea", "version": "1.1.0", "description": "Tides and knots."}
```

## Good

```json .codex-plugin/plugin.json
{"name": "sea", "version": "1.2.0", "description": "Tides and knots."}
```

## Setup

```json .claude-plugin/plugin.json
{"name": "sea", "version": "1.2.0"}
```
"""

from collections.abc import Iterable, Iterator

from skill_lint.api import Located, Problem, Problems, Related, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import paths, rank
from skill_lint_rules.releases._versions import manifest_versions, stated_in_file

_HOST_FOLDER = pattern(r"\.[a-z]++-plugin")
_AT_THE_TOP = ("plugin.json", "gemini-extension.json", "package.json")
_PACKAGES = ("package.json", "plugin.json", "plugin.yaml", "apm.yml")


@repository_rule("releases/host-versions-differ", "warning")
def check(repository: Repository) -> Problems:
    own, listed = repository.derived(manifest_versions), _of_entries(repository)
    for folder in {**own, **listed}:
        manifests, entries = own.get(folder, {}), listed.get(folder, [])
        versions = [*manifests.values(), *(_of_other_hosts(repository, folder) if manifests else ())]
        if "claude" not in manifests and len(entries) == 1:
            versions += entries
        releases = (*versions, *_of_packages(repository, folder), *stated_in_file(repository, folder))
        for version in versions:
            kin = [each for each in releases if each in entries or not _is_apart(repository, folder, version, each)]
            if newest := _newer(version, kin) or _newer(version, releases):
                is_plugins = paths.name(newest.path) != "package.json"
                yield Problem(
                    f"The version is {quoted(version.node.raw)} here and {quoted(newest.node.raw)} in "
                    f"{quoted(newest.path)}, so this host's users miss the release.",
                    version.span,
                    "Give every manifest of the plugin the same version.",
                    version.path,
                    (Related("The newer version.", newest.span, newest.path),),
                    severity=None if newest in kin or (version in entries and is_plugins) else "info",
                )


def _newer(version: Located, releases: Iterable[Located]) -> Located | None:
    """What follows a plus sign names a build, not a release."""
    newest = max(releases, key=lambda each: rank(each.node.raw))
    return newest if len({each.node.raw.partition("+")[0].lstrip("v") for each in (version, newest)}) > 1 else None


def _is_apart(repository: Repository, folder: str, *pair: Located) -> bool:
    """A manifest at the top of the folder, under another name, may be that of another product."""
    if {each.path for each in pair}.isdisjoint(paths.join(folder, name) for name in _AT_THE_TOP):
        return False
    roots = (repository.data(each.path).root for each in pair if each.path.endswith(".json"))
    return len({paths.name(root.text("name") or "").lower() for root in roots if root}) > 1


def _of_entries(repository: Repository) -> dict[str, list[Located]]:
    """By plugin folder, the versions in Claude Code's marketplaces."""
    found: dict[str, list[Located]] = {}
    for market in repository.registries:
        for entry in market.entries if market.shape == "claude-marketplace" else ():
            if entry.source and (version := entry.fields.get("version")) and version.node.string:
                found.setdefault(repository.listing.resolve(entry.source.candidates[0]), []).append(version)
    return found


def _of_other_hosts(repository: Repository, folder: str) -> Iterator[Located]:
    """Many hosts have taken up the form `.HOST-plugin/plugin.json`."""
    hosts = (child for child in repository.listing.children(folder) if _HOST_FOLDER.fullmatch(paths.name(child)))
    files = (paths.join(home, "plugin.json") for home in (folder, paths.join(folder, ".github/plugin"), *hosts))
    return _published(repository, (path for path in files if path not in repository.layout.registries))


def _of_packages(repository: Repository, folder: str) -> Iterator[Located]:
    """`1.0.0` is what npm starts a package with."""
    found = _published(repository, (paths.join(folder, name) for name in _PACKAGES))
    return (version for version in found if version.node.raw != "1.0.0")


def _published(repository: Repository, files: Iterable[str]) -> Iterator[Located]:
    for path in filter(repository.listing.is_file, files):
        root = repository.data(path).root
        version, private = (root.get(key) if root else None for key in ("version", "private"))
        if version and version.string and not (private and private.value):
            yield Located(path, version)
