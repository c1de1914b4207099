"""A step depends on a step that is numbered to run after it.

The numbers and the dependency contradict each other. A runner that follows the numbers starts the step
before its input exists. Steps are ordered by `step`, else by `priority`, else by the calls in `main.md`;
the last two are only a preference, so they give a warning.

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

```markdown skills/sub-advice.md
---
name: sub-advice
description: Advises on the crossing.
---
```

## Bad

```yaml skill-registry.yaml
skills:
  - {name: sub-advice, step: 1, dependencies: [sub-tides]}
  - {name: sub-tides, step: 2}
```

## Good

```yaml skill-registry.yaml
skills:
  - {name: sub-tides, step: 1}
  - {name: sub-advice, step: 2, dependencies: [sub-tides]}
```
"""

from collections.abc import Mapping

from skill_lint.api import Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint.toolkit import CALLS, Edge, Vertex


@repository_rule("graph/later-step", "error", facts=(CALLS,))
def check(repository: Repository) -> Problems:
    graph = repository.graph
    tangled = {vertex for cycle in graph.cycles for vertex in cycle.group}
    for harness in repository.harnesses:
        main = graph.vertex(harness.orchestrator) if harness.orchestrator else None
        edges = reversed(graph.edges_from(main)) if main else ()
        calls = {edge.target: edge for edge in edges if edge.kind == "call" and edge.is_explicit}
        for step in graph.members(harness):
            for edge in graph.edges_from(step) if step not in tangled and not step.member.is_orchestrator else ():
                if edge.kind == "dependency" and edge.target and edge.target.harness is harness:
                    yield from _contradiction(edge, edge.target, calls)


def _contradiction(edge: Edge, needed: Vertex, calls: Mapping[Vertex | None, Edge]) -> Problems:
    step = edge.source
    needs = f"{quoted(step.name)} depends on {quoted(needed.name)}"
    for key in ("step", "priority"):
        own, other = step.member.number(key), needed.member.number(key)
        if own is not None and other is not None:
            if other > own:
                place = needed.member.fields[key]
                yield Problem(
                    f"{needs}, whose {key} of {other} puts it after this one's {own}, so its output is not there yet.",
                    edge.span,
                    "Renumber them, or remove the dependency.",
                    edge.path,
                    (Related(f"the {key} of {quoted(needed.name)}", place.span, place.path),),
                    severity=None if key == "step" else "warning",
                )
            return
    if step in calls and needed in calls and calls[needed].span > calls[step].span:
        yield Problem(
            f"{needs}, which the orchestrator calls later, so its output is not there yet.",
            edge.span,
            "Swap the calls, or remove the dependency.",
            edge.path,
            tuple(Related(f"{quoted(v.name)} is called here", calls[v].span, calls[v].path) for v in (step, needed)),
            severity="warning",
        )
