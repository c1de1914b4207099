"""Two skills of a harness have the same step number.

Which of them runs first is then left to the loader. Steps may share a number if they have different
priorities, are marked `parallel`, or are `optional` in their `routing`. A router may share step 0 with the
orchestrator.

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
  - {name: sub-tides, step: 1}
  - {name: sub-advice, step: 1}
```

## Good

```yaml skill-registry.yaml
skills:
  - {name: sub-tides, step: 1}
  - {name: sub-advice, step: 2}
```
"""

from skill_lint.api import Member, Problem, Problems, Related, Repository, quoted, repository_rule


@repository_rule("registry/step-clash", "warning")
def check(repository: Repository) -> Problems:
    for harness in repository.harnesses:
        seen: dict[tuple[float, float | None], Member] = {}
        for member in harness.members:
            step = member.number("step")
            if not step or _is_arranged(member):
                continue
            first = seen.setdefault((step, member.number("priority")), member)
            if first.name != member.name:
                own, other = member.fields["step"], first.fields["step"]
                yield Problem(
                    f"{quoted(member.name)} and {quoted(first.name)} are both step {step}, "
                    f"so their order is undefined.",
                    own.span,
                    "Renumber one of them, or mark them with `parallel: true`.",
                    own.path,
                    (Related(f"the step of {quoted(first.name)}", other.span, other.path),),
                )


def _is_arranged(member: Member) -> bool:
    parallel, routing = member.fields.get("parallel"), member.fields.get("routing")
    optional = routing.node.get("optional") if routing else None
    return bool((parallel and parallel.node.value) or (optional and optional.value is True))
