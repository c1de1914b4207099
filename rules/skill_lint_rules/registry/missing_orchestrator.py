"""A harness has steps, but no orchestrator to run them.

The sub-skills have no entry point. The orchestrator is `skills/main.md`, a `SKILL.md` beside `skills/`, or
the entry with step 0 or the kind `orchestrator`, `harness` or `main`. A registry that calls `main.md`
something else is reported too.

## Setup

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
```

## Good

```markdown skills/main.md
---
name: crossing
description: Plans a crossing.
---
```

```yaml skill-registry.yaml
skills:
  - {name: crossing, step: 0}
  - {name: sub-tides, step: 1}
```
"""

from skill_lint.api import Harness, Member, Problem, Problems, Repository, quoted, repository_rule
from skill_lint.toolkit import paths
from skill_lint_rules.registry._entries import place_of

_STEP_KINDS = ("sub", "sub-skill", "sub-agent")


@repository_rule("registry/missing-orchestrator", "warning")
def check(repository: Repository) -> Problems:
    for harness in repository.harnesses:
        if any(registry.root is None for registry in harness.registries):
            continue
        if harness.orchestrator:
            yield from _demoted(harness)
        elif harness.folder not in repository.layout.twins and (step := next(filter(_is_step, harness.members), None)):
            vertex = repository.graph.vertex(step)
            place = place_of(step.entry) if step.entry else vertex
            yield Problem(
                f"The harness has no orchestrator, so nothing runs {quoted(step.name)}.",
                place.span,
                f"Add {quoted(paths.join(harness.folder, 'skills/main.md'))}, "
                f"or register one with `kind: orchestrator`.",
                place.path,
            )


def _is_step(member: Member) -> bool:
    kind = member.fields.get("kind")
    is_named_so = any(name.startswith("sub-") for name in member.names)
    return is_named_so or bool(member.number("step")) or (kind is not None and kind.node.raw in _STEP_KINDS)


def _demoted(harness: Harness) -> Problems:
    found = [member for member in harness.members if member.is_orchestrator]
    kind = found[0].entry.fields.get("kind") if len(found) == 1 and found[0].entry else None
    if kind and kind.node.raw in _STEP_KINDS:
        yield Problem(
            f"{quoted(found[0].name)} is registered as {quoted(kind.node.raw)}, so the registry has no orchestrator.",
            kind.span,
            "Give it the kind of an orchestrator.",
            kind.path,
        )
