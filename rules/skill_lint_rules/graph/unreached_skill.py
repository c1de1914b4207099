"""The orchestrator never reaches a sub-skill.

No call, dependency, fallback or mention leads from the orchestrator to the file, so the agent never reads
it. Either a step was left out of the workflow, or the file is left over.

Utilities, tools and standalone skills need no caller. Where the orchestrator names no sub-skill at all, a
`step` in the registry is enough. A folder of several that the workflow never enters is a library, which is info.

## Setup

```markdown skills/sub-tides.md
---
name: sub-tides
description: Reads the tide table.
---
```

```markdown skills/sub-advice.md
---
name: sub-advice
description: Advises on the crossing.
---
```

## Bad

```markdown skills/main.md
---
name: crossing
description: Plans a crossing.
---
1. Invoke `Skill("sub-tides")`.
```

## Good

```markdown skills/main.md
---
name: crossing
description: Plans a crossing.
---
1. Invoke `Skill("sub-tides")`.
2. Invoke `Skill("sub-advice")`.
```
"""

from collections import Counter

from skill_lint.api import Harness, Problem, Problems, Related, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import CALLS, Vertex, paths
from skill_lint_rules.graph._unknown import is_blind

_MOST_CALLS = 100
_WORD = pattern(r"\w[\w-]*")


@repository_rule("graph/unreached-skill", "warning", facts=(CALLS,))
def check(repository: Repository) -> Problems:
    for harness in repository.harnesses:
        if not harness.orchestrator or is_blind(harness):
            continue
        main = repository.graph.vertex(harness.orchestrator)
        lost = _unreached(repository, harness, main)
        used = {paths.parent(vertex.path) for vertex in repository.graph.reached_from(main)} | {paths.parent(main.path)}
        apart = Counter(folder for vertex in lost if (folder := paths.parent(vertex.path)) not in used)
        for vertex in lost:
            yield Problem(
                f"Nothing that {quoted(main.name)} runs names {quoted(vertex.name)}, so its workflow leaves it out.",
                vertex.span,
                "Call it from the workflow, mark it as `category: utility`, or delete it.",
                vertex.path,
                (Related("the orchestrator", main.span, main.path),),
                severity="info" if apart[paths.parent(vertex.path)] > 1 else None,
            )


def _unreached(repository: Repository, harness: Harness, main: Vertex) -> list[Vertex]:
    graph = repository.graph
    members = graph.members(harness)
    starts = [vertex for vertex in members if not vertex.is_step]
    if not any(edge.target for edge in graph.edges_from(main)):
        starts += [vertex for vertex in members if vertex.member.number("step") is not None]
    # A misspelt call is reported where it stands.
    misspelt = [edge for vertex in members for edge in graph.edges_from(vertex) if not edge.target]
    meant = (graph.resolve(graph.names.suggestion(edge.name, edge.source) or "", edge.source) for edge in misspelt)
    reached = graph.reached_from(*starts, *filter(None, meant))
    files = {vertex.path for vertex in reached if vertex.member.skill}
    suspects = [vertex for vertex in members if vertex.member.skill and vertex.path not in files]
    if not suspects or repository.source(main.path).fault:
        return []
    # Only now is it worth looking for names that are written some other way.
    words = {word for path in files for word in _WORD.findall(repository.source(path).text)}
    named = [vertex for vertex in suspects if not words.isdisjoint(vertex.member.names)]
    named += [vertex for vertex in suspects if any(_is_renaming(e.name, vertex.name) for e in misspelt[:_MOST_CALLS])]
    files |= {vertex.path for vertex in graph.reached_from(*named)}
    taken = {name for vertex in reached for name in vertex.member.names}  # by another version, or a duplicate
    lost = [v for v in suspects if v.path not in files and v.name not in taken and paths.name(v.path)[0] != "_"]
    return _roots(repository, lost)


def _is_renaming(old: str, new: str) -> bool:
    """`sub-intake` may have become `sub-profile-intake`, or the reverse."""
    shorter, longer = sorted((set(old.split("-")), set(new.split("-"))), key=len)
    return len(shorter) > 1 and shorter < longer


def _roots(repository: Repository, lost: list[Vertex]) -> list[Vertex]:
    """What only a lost skill uses is found again with it."""
    graph = repository.graph
    used = {edge.target for vertex in lost for edge in graph.edges_from(vertex)}
    roots = [vertex for vertex in lost if vertex not in used]
    covered = graph.reached_from(*roots)
    return [*roots, *(vertex for vertex in lost if vertex not in covered)]
