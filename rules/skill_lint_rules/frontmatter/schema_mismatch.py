"""The frontmatter does not fit the repository's own schema.

The `frontmatter-schema` setting names a JSON Schema, in JSON or YAML, that every skill must fit. Its `$ref`s may
point within the file; nothing is fetched. A schema that cannot be used is reported once.

## Setup

```toml skill-lint.toml
frontmatter-schema = "skill.schema.json"
```

```json skill.schema.json
{"type": "object", "required": ["license"]}
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
license: MIT
---
```
"""

from typing import Any

from skill_lint.api import SKILL_ROLES, Problem, Problems, Repository, quoted, repository_rule
from skill_lint.toolkit import HEADER, UnusableSchemaError, mismatches, paths, validator_for

_SETTING = "frontmatter-schema"


@repository_rule("frontmatter/schema-mismatch", "error")
def check(repository: Repository) -> Problems:
    files: dict[str, list[str]] = {}
    settings = repository.settings
    if settings.frontmatter_schema or any(override.frontmatter_schema for override in settings.overrides):
        for path in repository.files(SKILL_ROLES):
            if schema := settings.for_path(path).frontmatter_schema:
                files.setdefault(paths.join("", schema), []).append(path)
    for schema, group in files.items():
        yield from _against(repository, schema, group)


def _against(repository: Repository, schema: str, group: list[str]) -> Problems:
    try:
        validator = _validator(repository, schema)
        for path in group:
            header = repository.fact(HEADER, path)
            for each, _, _ in mismatches(header.root, validator) if header.is_sound else ():
                yield Problem(each.message.replace("The top level", "The frontmatter"), each.span, each.help, path)
    except UnusableSchemaError as error:
        message = (
            f"The `{_SETTING}` setting is at fault, not a skill: {quoted(schema)} cannot be used, "
            f"so nothing was held to it: {error}."
        )
        is_shown = repository.listing.is_file(schema) and repository.is_reported(schema)
        yield Problem(
            message, help="Correct the schema, or its path in the settings.", path=schema if is_shown else group[0]
        )


def _validator(repository: Repository, path: str) -> Any:
    data = repository.data(path)
    if not data.root or data.root.kind != "map":
        raise UnusableSchemaError(data.fault.reason if data.fault else "it is not an object")
    validator = validator_for(data.root.plain())
    if faults := mismatches(data.root, validator_for(validator.META_SCHEMA)):
        raise UnusableSchemaError(faults[0].problem.message.rstrip("."))
    return validator
