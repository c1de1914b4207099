"""A step of a harness has no input schema or no output schema.

Without both, neither the linter nor `skill-lint test` can tell whether the steps fit together.

## Setup

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
---

Invoke `Skill("sub-tide-reader")`.
```

## Bad

```markdown skills/sub-tide-reader.md
---
name: sub-tide-reader
description: One step of the tide advisor.
---
```

## Good

```markdown skills/sub-tide-reader.md
---
name: sub-tide-reader
description: One step of the tide advisor.
envelope: message
---
```
"""

from skill_lint.api import Member, Problem, Problems, Repository, Span, quoted, repository_rule


@repository_rule("schemas/step-without-schema", "info", strict_only=True, strict="warning")
def check(repository: Repository) -> Problems:
    for harness in repository.harnesses:
        if not all(registry.root for registry in harness.registries):
            continue
        for member in harness.members:
            lacking = [side for side in ("input", "output") if not repository.schemas.contract(member, side)]
            if lacking and not member.is_orchestrator:
                path, span = _place(member)
                yield Problem(
                    f"The step {quoted(member.name)} has no {' or '.join(lacking)} schema, so its data goes unchecked.",
                    span,
                    f"Give it {' and '.join(f'`{side}_schema`' for side in lacking)}, or name an `envelope`.",
                    path,
                )


def _place(member: Member) -> tuple[str, Span]:
    if name := member.fields.get("id"):
        return name.path, name.span
    return member.entry.place.path if member.entry else member.skill.path if member.skill else "", Span(0, 0)
