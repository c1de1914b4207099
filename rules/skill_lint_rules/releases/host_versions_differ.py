"""The manifests of one plugin for different hosts give different versions.

One of them was forgotten at a release, and that host's users get no update.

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

from skill_lint.api import Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint.model.versions import rank
from skill_lint_rules.releases._versions import manifest_versions


@repository_rule("releases/host-versions-differ", "warning")
def check(repository: Repository) -> Problems:
    for versions in repository.derived(manifest_versions).values():
        newest = max(versions.values(), key=lambda version: rank(version.node.raw))
        for version in versions.values():
            # What follows a plus sign names a build, not a release.
            if version.node.raw.partition("+")[0].lstrip("v") != newest.node.raw.partition("+")[0].lstrip("v"):
                yield Problem(
                    f"The version is {quoted(version.node.raw)} here and {quoted(newest.node.raw)} in "
                    f"{quoted(newest.path)}, so this host's users miss the release.",
                    version.span,
                    "Give every manifest of the plugin the same version.",
                    version.path,
                    (Related("The newer version.", newest.span, newest.path),),
                )
