"""The stated number of gates is not the number that the harness has.

An agent that is told to pass six gates may stop before the other four. The number is compared with the ids in
brackets after it, or else with the gates that the orchestrator declares.

## Bad

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

Pass the report through 3 quality gates.

## Quality Gates

| Gate | Check |
| --- | --- |
| G1 | A crossing window is stated |
| G2 | Every height has a unit |
```

## Good

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

Pass the report through 2 quality gates.

## Quality Gates

| Gate | Check |
| --- | --- |
| G1 | A crossing window is stated |
| G2 | Every height has a unit |
```
"""

from collections.abc import Iterator

from skill_lint.api import Harness, Member, Problem, Problems, Repository, repository_rule
from skill_lint.toolkit import counted
from skill_lint_rules.gates._harness import gated, is_readable, swallowed


@repository_rule("gates/wrong-count", "warning")
def check(repository: Repository) -> Problems:
    for harness in repository.derived(gated):
        lead = repository.gates.lead(harness)
        if lead and lead.skill:
            for path in filter(None, (lead.skill.path, repository.gates.scenarios_file(harness))):
                yield from _in_file(repository, harness, lead, path)


def _in_file(repository: Repository, harness: Harness, lead: Member, path: str) -> Iterator[Problem]:
    counts = repository.gates.mentions(path).counts
    right = _right_numbers(repository, harness, lead) if counts else {}
    for count in counts:
        actual = {len(count.ids)} if count.ids else right.get(count.kind, set()) - {0}
        if actual and count.number not in actual:
            stated = counted(count.number, f"{count.kind} gate".strip())
            yield Problem(
                f"The text says {stated}, but {'it lists' if count.ids else 'the harness declares'} {max(actual)}.",
                count.span,
                f"Write {max(actual)}, or correct the gates.",
                path,
                # Gates in prose can be counted in more than one way.
                severity=None if count.ids or "domain" in right else "info",
            )


def _right_numbers(repository: Repository, harness: Harness, lead: Member) -> dict[str, set[int]]:
    """By kind of gate: the number of final gates, and of those in the orchestrator's own text."""
    gates = repository.gates
    if not is_readable(repository, harness) or "quality gates" in swallowed(repository, harness).lower():
        return {}
    declared = gates.declared(harness)
    if not any(gate.id for gate in declared):
        return {"": {len(declared)}}
    groups = [{gate.id for gate in each if gate.id} for each in (declared, gates.written(lead))]
    return {
        "": {len(ids) for ids in groups},
        "universal": {len(ids & gates.universal.keys()) for ids in groups},
        "domain": {len(ids - gates.universal.keys()) for ids in groups},
    }
