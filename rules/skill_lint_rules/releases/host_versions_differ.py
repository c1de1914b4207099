"""The manifests of one plugin for different hosts give different versions.

One of them was forgotten at a release, and that host's users get no update. Any `.HOST-plugin/plugin.json` counts,
and so does a `plugin.json` beside those or in `.github/plugin`, and a published `package.json` with the plugin's name,
where it is ahead. A manifest under another name may be released apart, so that is info.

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

from collections.abc import Iterator

from skill_lint.api import Located, Problem, Problems, Related, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import paths, rank
from skill_lint_rules.releases._versions import manifest_versions

_HOST_FOLDER = pattern(r"\.[a-z]++-plugin")


@repository_rule("releases/host-versions-differ", "warning")
def check(repository: Repository) -> Problems:
    known = {each.path for each in repository.registries}
    for folder, manifests in repository.derived(manifest_versions).items():
        versions = [*manifests.values(), *_of_other_hosts(repository, folder, known)]
        ranked = sorted((*versions, *_of_package(repository, folder)), key=lambda v: rank(v.node.raw), reverse=True)
        for version in versions:
            kin = [each for each in ranked if _name(repository, each) == _name(repository, version)]
            newest = kin[0] if len(kin) > 1 else ranked[0]
            # What follows a plus sign names a build, not a release.
            if version.node.raw.partition("+")[0].lstrip("v") != newest.node.raw.partition("+")[0].lstrip("v"):
                yield Problem(
                    f"The version is {quoted(version.node.raw)} here and {quoted(newest.node.raw)} in "
                    f"{quoted(newest.path)}, so this host's users miss the release.",
                    version.span,
                    "Give every manifest of the plugin the same version.",
                    version.path,
                    (Related("The newer version.", newest.span, newest.path),),
                    severity=None if len(kin) > 1 else "info",
                )


def _name(repository: Repository, version: Located) -> str:
    root = repository.data(version.path).root
    return paths.name((root and root.text("name")) or "").lower()


def _of_other_hosts(repository: Repository, folder: str, known: set[str]) -> Iterator[Located]:
    """Many hosts have taken up the form `.HOST-plugin/plugin.json`."""
    hosts = (child for child in repository.listing.children(folder) if _HOST_FOLDER.fullmatch(paths.name(child)))
    for path in (paths.join(home, "plugin.json") for home in (folder, paths.join(folder, ".github/plugin"), *hosts)):
        if path not in known and repository.listing.is_file(path):
            root = repository.data(path).root
            if root and (version := root.get("version")) and version.string:
                yield Located(path, version)


def _of_package(repository: Repository, folder: str) -> list[Located]:
    """`1.0.0` is what npm starts a package with."""
    path = paths.join(folder, "package.json")
    root = repository.data(path).root if repository.listing.is_file(path) else None
    version, private = (root.get(key) if root else None for key in ("version", "private"))
    if not root or not version or version.raw == "1.0.0" or (private and private.value):
        return []
    names = {entry.name for each in repository.registries if each.base == folder for entry in each.entries}
    return [Located(path, version)] if paths.name(root.text("name") or "") in names else []
