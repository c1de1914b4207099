"""No scenario mentions a sub-skill.

Nothing then says what that step should do in a run. Both `tests/test-scenarios.md` and `*.scenario.yaml` files
count.

## Setup

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

Invoke `Skill("sub-tide-reader")`.
```

```markdown skills/sub-tide-reader.md
---
name: sub-tide-reader
description: One step of the tide advisor.
---
```

## Bad

```markdown tests/test-scenarios.md
# Scenarios

## Scenario 1: A spring tide

- **Expected:** a verdict.
```

## Good

```markdown tests/test-scenarios.md
# Scenarios

## Scenario 1: A spring tide

- **Expected:** sub-tide-reader gives the height.
```
"""

from skill_lint.api import FILE_START, Problem, Problems, Related, Repository, pattern, quoted, repository_rule
from skill_lint_rules.scenarios._prose import names_in

_WORD = pattern(r"\w[\w-]*")


@repository_rule("scenarios/uncovered-sub-skill", "info", strict_only=True, strict="warning")
def check(repository: Repository) -> Problems:
    played = repository.scenarios.named_skills() if repository.harnesses else set()
    for harness in repository.harnesses:
        path = repository.gates.scenarios_file(harness)
        if path and repository.source(path).fault:
            continue
        text = repository.source(path).text if path else ""
        named = {*(name.text for name in names_in(text)), *_WORD.findall(text)}
        for member in harness.members:
            short = {name.removeprefix("sub-") for name in member.names}
            # "evidence-collector" names the step; a plain "advisor" may not.
            spellings = {*member.names, *(n.replace("-", mark) for n in short if "-" in n for mark in "-_")}
            if member.skill and not member.is_orchestrator and not (spellings & named or spellings & played):
                yield Problem(
                    f"No scenario mentions {quoted(member.name)}, so nothing says what that step should do.",
                    FILE_START,
                    "Name it among the expected steps of a scenario.",
                    path or member.skill.path,
                    (Related("the sub-skill", FILE_START, member.skill.path),) if path else (),
                )
