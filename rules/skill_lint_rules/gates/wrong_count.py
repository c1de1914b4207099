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

from typing import TYPE_CHECKING

from skill_lint.api import Harness, Problem, Problems, Repository, counted, repository_rule
from skill_lint_rules.gates._harness import is_readable, swallowed

if TYPE_CHECKING:
    from skill_lint.model.gates.mentions import Count


@repository_rule("gates/wrong-count", "warning")
def check(repository: Repository) -> Problems:
    gates = repository.gates
    for harness in repository.harnesses:
        lead = harness.orchestrator
        if not lead or not lead.skill:
            continue
        for path in filter(None, (lead.skill.path, gates.scenarios_file(harness))):
            for count in gates.mentions(path).counts:
                actual = {len(count.ids)} if count.ids else _declared(repository, harness, count)
                if not actual or count.number in actual:
                    continue
                stated = counted(count.number, f"{count.kind} gate".strip())
                is_prose = not count.ids and not any(gate.id for gate in gates.declared(harness))
                yield Problem(
                    f"The text says {stated}, but {'it lists' if count.ids else 'the harness declares'} {max(actual)}.",
                    count.span,
                    f"Write {max(actual)}, or correct the gates.",
                    path,
                    severity="info" if is_prose else None,
                )


def _declared(repository: Repository, harness: Harness, count: "Count") -> set[int]:
    """The numbers that would be right: the final gates, or those in the orchestrator's own text."""
    gates, lead = repository.gates, harness.orchestrator
    declared = gates.declared(harness)
    if not lead or not is_readable(repository, harness) or (count.kind and not any(gate.id for gate in declared)):
        return set()
    if "quality gates" in swallowed(repository, harness).lower():
        return set()
    numbers = set()
    for group in (declared, {gate.id: gate for gate in gates.written(lead) if gate.id}.values()):
        universal = sum(gate.id in gates.universal for gate in group)
        numbers.add({"universal": universal, "domain": len(group) - universal}.get(count.kind, len(group)))
    return numbers - {0}
