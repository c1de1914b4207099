"""A registry has two entries with one name, or lists one path twice.

A loader keeps only one of the entries, or rejects the file. A harness registry may repeat a name with different
versions. A repeated path, or a plugin that is listed twice, is a warning.

## Setup

```markdown skills/main.md
---
name: crossing
description: Plans a crossing.
---
```

```markdown skills/sub-tides.md
---
name: sub-tides
description: Reads the tide table.
---
```

## Bad

```yaml skill-registry.yaml
skills:
  - {name: sub-tides, step: 1}
  - {name: sub-tides, step: 2}
```

## Good

```yaml skill-registry.yaml
skills:
  - {name: sub-tides, step: 1}
```
"""

from skill_lint.api import Entry, Located, Problem, Problems, Registry, Related, Repository, quoted, repository_rule
from skill_lint.toolkit import paths
from skill_lint_rules.registry._entries import place_of


@repository_rule("registry/duplicate-id", "error")
def check(repository: Repository) -> Problems:
    seen: dict[tuple[str, str, str], Entry] = {}
    for registry in repository.registries:
        home = paths.parent(registry.path) if registry.shape == "skill-definition" else registry.path
        for entry in registry.entries:
            version = entry.fields.get("version") if registry.kind == "harness" else None
            first = seen.setdefault((home, entry.name, version.node.raw if version else ""), entry)
            if first is not entry and entry.name:
                yield Problem(
                    f"{quoted(entry.name)} has more than one entry, so only one of them can be used.",
                    place_of(entry).span,
                    "Remove or rename one of them.",
                    registry.path,
                    (Related("the first entry", place_of(first).span, first.place.path),),
                    severity="warning" if _is_same_plugin(first, entry) else None,
                )
            yield from _repeated_paths(registry, entry)


def _is_same_plugin(first: Entry, second: Entry) -> bool:
    """The host takes the first, and nothing is lost."""
    return first.source is not None and [each.candidates for each in first.listed] == [
        each.candidates for each in second.listed
    ]


def _repeated_paths(registry: Registry, entry: Entry) -> Problems:
    seen: dict[tuple[str, str], Located] = {}
    for written, candidates, holds in entry.listed:
        first = seen.setdefault((holds, candidates[0]), written)
        if first is not written:
            yield Problem(
                f"{quoted(written.node.raw)} is listed twice, perhaps in place of another path.",
                written.span,
                "Remove or correct one of them.",
                written.path,
                (Related("first listed here", first.span),),
                # Claude Code fails to load a plugin that names a file of hooks twice.
                severity=None if holds == "hooks" and registry.family == "claude" else "warning",
            )
