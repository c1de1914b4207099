"""An entry's `min_version` or `max_version` is no version, or they leave no version between them.

A loader that checks `metadata.compatibility` then refuses the skill everywhere. A bound may end in a
wildcard, such as `2.x`. Ranges in dependencies are checked by `graph/invalid-dependency`.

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
  - name: sub-tides
    metadata:
      compatibility: {min_version: 2.0.0, max_version: 1.5.0}
```

## Good

```yaml skill-registry.yaml
skills:
  - name: sub-tides
    metadata:
      compatibility: {min_version: 1.5.0, max_version: 2.0.0}
```
"""

from skill_lint.api import Problem, Problems, Related, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import satisfies
from skill_lint_rules.registry._entries import harness_entries

_BOUND = pattern(r"\*|v?\d{1,9}(?:\.(?:\d{1,9}|[x*])){0,2}(?:[-+][\w.+-]{1,99})?")


@repository_rule("registry/invalid-version-range", "error")
def check(repository: Repository) -> Problems:
    for registry, entry in harness_entries(repository):
        field = entry.fields.get("metadata.compatibility")
        written = (field.node.get(key) for key in ("min_version", "max_version") if field)
        bounds = [node for node in written if node and node.kind != "null" and node.value != ""]
        malformed = [node for node in bounds if not _BOUND.fullmatch(node.raw)]
        for node in malformed:
            message = f"The bound {quoted(node.raw)} is not a version, so it cannot be compared."
            yield Problem(message, node.span, "Write a version, such as `1.2.0`.", registry.path)
        if len(bounds) == 2 and not malformed:
            lowest, highest = bounds
            release = lowest.raw.replace("x", "0").replace("*", "0").partition("-")[0]
            if "-" not in highest.raw and satisfies(release, f"<={highest.raw.removeprefix('v')}") is False:
                yield Problem(
                    f"`min_version` {quoted(lowest.raw)} is above `max_version` {quoted(highest.raw)}, "
                    f"so no version fits.",
                    lowest.span,
                    "Swap or correct the bounds.",
                    registry.path,
                    (Related("the upper bound", highest.span),),
                )
