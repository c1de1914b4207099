"""A gate is defined twice in one table, one list or one run of headings.

The id then stands for two checks, and a report that passes one is taken to pass both. Repeating the gates in a
summary, a sub-skill, the registry or a gates file is fine.

## Bad

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

## Quality Gates

| Gate | Check |
| --- | --- |
| G1 | A crossing window is stated |
| G1 | Every height has a unit |
```

## Good

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

## Quality Gates

| Gate | Check |
| --- | --- |
| G1 | A crossing window is stated |
| G2 | Every height has a unit |
```
"""

from skill_lint.api import Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint.toolkit import WrittenGate
from skill_lint_rules.gates._harness import gated, listed_gates


@repository_rule("gates/duplicate-gate", "warning")
def check(repository: Repository) -> Problems:
    gates = repository.gates
    for harness in repository.derived(gated):
        # A sub-skill's checklist may give several items to one gate.
        written = [g for m in harness.members for g in gates.written(m) if m.is_orchestrator or g.source != "list"]
        seen: dict[tuple[str, ...], WrittenGate] = {}
        for gate in (*written, *listed_gates(repository, harness), *gates.shared(harness)):
            first = seen.setdefault((gate.path, gate.source, gate.group, gate.id), gate)
            if gate.id and first.span != gate.span and gate.source != "gates-file":
                is_same = gate.text == first.text
                yield Problem(
                    f"The gate {quoted(gate.id)} is given twice{'' if is_same else ', so its id means two checks'}.",
                    gate.span,
                    "Remove one of them." if is_same else "Give one of them another id.",
                    gate.path,
                    (Related("first given here", first.span),),
                )
