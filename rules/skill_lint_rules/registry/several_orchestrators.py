"""A harness has more than one orchestrator.

A run has one entry point, so the loader has to guess. `skills/main.md` is an orchestrator, and so is every
skill with the kind `orchestrator`, `harness` or `main`, or with step 0 and no kind.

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
  - {name: crossing, kind: orchestrator}
  - {name: sub-tides, kind: orchestrator}
```

## Good

```yaml skill-registry.yaml
skills:
  - {name: crossing, kind: orchestrator}
  - {name: sub-tides, kind: sub-agent}
```
"""

from skill_lint.api import Member, Problem, Problems, Related, Repository, quoted, repository_rule


@repository_rule("registry/several-orchestrators", "error")
def check(repository: Repository) -> Problems:
    for harness in repository.harnesses:
        main = harness.orchestrator
        for member in harness.members if main else ():
            claim = member.fields.get("kind") or member.fields.get("step")
            if main and claim and member.is_orchestrator and not _is_same(member, main):
                other = repository.graph.vertex(main)
                yield Problem(
                    f"{quoted(member.name)} is an orchestrator, and so is {quoted(main.name)}, "
                    f"but a run has one entry point.",
                    claim.span,
                    "Make one of them a step, or move it into a harness of its own.",
                    claim.path,
                    (Related("the other orchestrator", other.span, other.path),),
                    # Steps that are counted from 0 still run.
                    severity="warning" if "kind" not in member.fields and member.name.startswith("sub-") else None,
                )


def _is_same(member: Member, main: Member) -> bool:
    """Another version, another entry for the same file, or an entry whose file is gone and is reported as such."""
    if member.skill is None:
        return member.name in main.names or bool(member.entry and member.entry.listed)
    return member.skill is main.skill or member.name == main.name
