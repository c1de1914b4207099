"""A dependency names a file that does not exist.

The skill fails when it reads the file. A path is looked for from the skill, then from its harness or
plugin, then from the root. `{spec: PATH}` without a type is a file.

A bare string such as `package.json` may be a file of the user's project, so it is reported, as a warning,
only if it leads into a folder that the skill has.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
dependencies:
  - {type: file, spec: references/loads.md}
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
dependencies:
  - {type: file, spec: references/loads.md}
---
```

```markdown skills/knots/references/loads.md
# Safe loads
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted, repository_rule
from skill_lint.toolkit import NEEDED, paths
from skill_lint_rules.registry._paths import is_variable
from skill_lint_rules.registry._whereabouts import similar_path


@repository_rule("graph/missing-file", "error")
def check(repository: Repository) -> Problems:
    graph, listing = repository.graph, repository.listing
    for vertex in graph.skills:
        for dependency, _ in graph.dependencies(vertex):
            written = dependency.name
            if dependency.type not in ("file", "config") or dependency.is_optional or is_variable(written):
                continue
            places = vertex.places(written.partition("#")[0])
            if any(listing.status(place) != "missing" for place in places if not paths.leaves_root(place)):
                continue
            if not dependency.is_typed:
                first, slash, _rest = written.removeprefix("./").partition("/")
                homes = vertex.places(first)
                is_own = first in NEEDED or any(map(listing.is_folder, homes if vertex.harness else homes[:1]))
                if not (slash and is_own) or paths.leaves_root(places[0]):
                    continue
            match = similar_path(repository, places)
            yield Problem(
                f"{quoted(vertex.name)} depends on the file {quoted(written)}, which does not exist.",
                dependency.place.span,
                f"Did you mean {quoted(match)}?" if match else "Add the file, or correct the path.",
                dependency.place.path,
                severity=None if dependency.is_typed else "warning",
            )
