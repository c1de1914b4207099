"""No version of a skill or a plugin lies in the range that a dependency asks for.

The dependant was written for another version, and a loader that honours the range refuses it. Where one
name has several versions, the highest match wins.

Plugin ranges resolve against git tags, which may hold an older version that fits, so for a plugin this is a
warning. So is a range on a skill that states no version.

## Setup

```markdown skills/ropes/SKILL.md
---
name: ropes
description: Picks a rope for a load.
version: 1.4.0
---
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
dependencies: ["ropes@^2.0"]
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
dependencies: ["ropes@^1.2"]
---
```
"""

from skill_lint.api import Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint.toolkit import parse_range, satisfies


@repository_rule("graph/unsatisfied-version", "error")
def check(repository: Repository) -> Problems:
    for vertex in repository.graph.vertices:
        for dependency, edge in repository.graph.dependencies(vertex):
            target, wanted = edge.target if edge else None, dependency.range
            if not target or target is vertex or wanted in ("", "*", "latest") or parse_range(wanted) is None:
                continue
            version = target.member.version
            needs = f"{quoted(vertex.name)} needs {quoted(target.name)} at {quoted(wanted)}"
            place = dependency.range_place
            if not version and target.kind == "skill":
                message = f"{needs}, but that skill states no version to compare."
                related = Related("has no `version`", target.span, target.path)
                yield Problem(
                    message,
                    place.span,
                    "Give it a `version`, or drop the range.",
                    place.path,
                    (related,),
                    severity="warning",
                )
            elif satisfies(version, wanted) is False:
                stated = target.member.fields["version"]
                yield Problem(
                    f"{needs}, but the version here is {quoted(version)}, which does not fit.",
                    place.span,
                    "Check that they still work together, then change the range.",
                    place.path,
                    (Related("the version", stated.span, stated.path),),
                    severity="warning" if target.kind == "plugin" else None,
                )
