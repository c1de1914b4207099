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

from skill_lint.api import Harness, Member, Problem, Problems, Repository, Span, paths, quoted, repository_rule


@repository_rule("schemas/step-without-schema", "info", strict="warning")
def check(repository: Repository) -> Problems:
    for harness in repository.harnesses:
        if not all(registry.root for registry in harness.registries):
            continue
        bundled = _bundled(repository, harness)
        for member in harness.members:
            lacking = [
                side
                for side in ("input", "output")
                if not repository.schemas.contract(member, side) and not any((n, side) in bundled for n in member.names)
            ]
            if lacking and not member.is_orchestrator:
                path, span = _place(member)
                yield Problem(
                    f"The step {quoted(member.name)} has no {' or '.join(lacking)} schema, so its data goes unchecked.",
                    span,
                    f"Give it {' and '.join(f'`{side}_schema`' for side in lacking)}, or name an `envelope`.",
                    path,
                )


def _bundled(repository: Repository, harness: Harness) -> set[tuple[str, str]]:
    """The names and sides that the harness's `subSkillSchemas` bundles describe."""
    schemas = repository.schemas
    files = (path for path, tag in schemas.files.items() if tag == "bundle" and paths.is_within(path, harness.folder))
    groups = (root.get("subSkillSchemas") for path in files if (root := repository.data(path).root))
    steps = (pair for group in groups if group for pair in group.pairs)
    return {(name.raw, side.raw) for name, step in steps for side, _ in step.pairs}


def _place(member: Member) -> tuple[str, Span]:
    if name := member.fields.get("id"):
        return name.path, name.span
    return member.entry.place.path if member.entry else member.skill.path if member.skill else "", Span(0, 0)
