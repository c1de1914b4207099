"""An item in a list of gates is not a gate id.

A truncated id such as `G`, a lower-case one or a range that runs backwards names no gate, so whatever was meant
goes unchecked. Ids look like `U1`, `G2` or `G-REQ`, and ranges like `U1-U6`.

## Setup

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

## Bad

```markdown tests/test-scenarios.md
# Scenarios

## Scenario 1: A spring tide

- **Gates:** U3, G1, G.
```

## Good

```markdown tests/test-scenarios.md
# Scenarios

## Scenario 1: A spring tide

- **Gates:** U3, G1, G2.
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted, repository_rule
from skill_lint_rules.gates._harness import gated, listed_gates, markdown_files


@repository_rule("gates/malformed-id", "warning")
def check(repository: Repository) -> Problems:
    for harness in repository.derived(gated):
        files = markdown_files(repository, harness)
        places = [(path, span) for path in files for span in repository.gates.mentions(path).garbled]
        places += [(gate.path, gate.span) for gate in listed_gates(repository, harness) if not gate.id + gate.text]
        for path, span in places:
            written = repository.source(path).slice(span).strip("\"'")
            yield Problem(
                f"{quoted(written)} in a list of gates is not a gate id or a range of them, so it names no gate.",
                span,
                "Write an id such as `G2`, or a rising range such as `U1-U6`.",
                path,
            )
