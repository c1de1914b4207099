"""Skills or plugins depend on or call each other in a circle.

No order loads each of them after what it needs, and an agent that follows the calls does not finish. Each
group that reaches itself is reported once, with its shortest cycle through the first file and the place of
every edge.

Links, fallbacks and names in a sub-skill's prose form no cycle. Agent Skills that call each other most often
hand work back and forth on purpose, so that is info. So is a circle of dependencies among the skills of a plugin, since
a host loads them all whatever they list.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
dependencies: [ropes]
---
```

## Bad

```markdown skills/ropes/SKILL.md
---
name: ropes
description: Picks a rope for a load.
dependencies: [knots]
---
```

## Good

```markdown skills/ropes/SKILL.md
---
name: ropes
description: Picks a rope for a load.
---
```
"""

from collections.abc import Sequence

from skill_lint.api import Problem, Problems, Related, Repository, Severity, quoted, repository_rule
from skill_lint.toolkit import CALLS, Edge, counted

_VERBS = {"dependency": "depends on", "sub-skill": "runs", "call": "calls"}


@repository_rule("graph/cycle", "error", facts=(CALLS,))
def check(repository: Repository) -> Problems:
    for cycle in repository.graph.cycles:
        # A run that is narrowed to one of the files still hears of it.
        start = next((index for index, edge in enumerate(cycle.edges) if repository.is_reported(edge.path)), 0)
        edges = (*cycle.edges[start:], *cycle.edges[:start])
        names = [quoted(edge.source.name) for edge in (*edges, edges[0])]
        has_call = any(edge.kind == "call" for edge in edges)
        consequence = "following it never ends" if has_call else "none of them can be loaded first"
        advice = "Remove one of these edges, or move what they share into a skill of its own."
        if others := len(cycle.group) - len(edges):
            advice += f" Further cycles tie in {counted(others, 'more ' + edges[0].source.kind)}."
        yield Problem(
            f"{' -> '.join(names)} is a cycle, so {consequence}.",
            edges[0].span,
            advice,
            edges[0].path,
            tuple(
                Related(f"{names[index]} {_VERBS[edge.kind]} {names[index + 1]}", edge.span, edge.path)
                for index, edge in enumerate(edges)
            ),
            severity=_severity(edges),
        )


def _severity(edges: Sequence[Edge]) -> Severity | None:
    is_in_harness = edges[0].source.harness is not None
    if any(edge.kind == "call" for edge in edges):
        # A step may list its orchestrator to say where it belongs.
        names_parent = any(e.kind == "dependency" and e.target and e.target.member.is_orchestrator for e in edges)
        return "info" if not is_in_harness else "warning" if names_parent else None
    skills = (edge.source.member.skill for edge in edges)
    return "info" if not is_in_harness and all(skill and skill.plugin is not None for skill in skills) else None
