"""An example input or output does not fit the schema that it is tied to.

Either the example or the schema is out of date, and a model that copies the example gives output that is
rejected. An example is tied to a schema by its own `$schema`, by `examples`, `example_input` or
`example_output` of a skill, or by `[[examples.files]]` in the settings.

The `default` and `examples` of a schema that refers to another file are checked here too, as warnings.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

```json skills/tides/tides.schema.json
{
  "type": "object",
  "required": ["height_m"],
  "properties": {"height_m": {"type": "number"}}
}
```

## Bad

```json skills/tides/examples/friday.json
{"$schema": "../tides.schema.json", "height_m": "1.2 m"}
```

## Good

```json skills/tides/examples/friday.json
{"$schema": "../tides.schema.json", "height_m": 1.2}
```
"""

from collections.abc import Iterator
from functools import cache

from skill_lint.api import Problem, Problems, Related, Repository, repository_rule
from skill_lint.toolkit import Example, Schema, SchemaValidator, UnusableSchemaError, find_examples
from skill_lint_rules.schemas._references import references
from skill_lint_rules.schemas._values import own_value_problems


@repository_rule("schemas/example-mismatch", "error")
def check(repository: Repository) -> Problems:
    too_slow, validator_of = set(), cache(SchemaValidator)
    for example in repository.derived(find_examples).found:
        schema = example.target.schema
        if schema and schema.key not in too_slow and repository.is_reported(example.path):
            try:
                yield from _in_example(repository, example, schema, validator_of(schema))
            except UnusableSchemaError as error:
                if error.is_limit:
                    too_slow.add(schema.key)
    for problem in own_value_problems(_across_files(repository), ("default", "examples")):
        yield problem._replace(severity=problem.severity or "warning")


def _across_files(repository: Repository) -> Iterator[Schema]:
    """The schemas with values of their own that cannot be checked from their file alone."""
    crossing = {each.origin.path for each in repository.derived(references) if _leaves(each.origin, each.target.schema)}
    for part in (part for root in repository.schemas.roots if root.path in crossing for part in root.walk()):
        has_values = part.node.get("default") or part.node.get("examples")
        if has_values and any(_leaves(part, other) for other in part.reached()):
            yield part


def _leaves(origin: Schema, target: Schema | None) -> bool:
    return target is not None and target.path != origin.path


def _in_example(
    repository: Repository, example: Example, schema: Schema, validator: SchemaValidator
) -> Iterator[Problem]:
    value = example.inline or repository.data(example.path).root
    if value is None:
        return
    # The key only ties the example to its schema, unless some part of that describes it.
    parts = (part for whole in schema.reached() for part in whole.walk())
    if value.get("$schema") and not any(part.node.at(("properties", "$schema")) for part in parts):
        value = value._replace(value=tuple(pair for pair in value.pairs if pair[0].raw != "$schema"))
    path, span = (schema.path, schema.span) if schema.path else (example.tie.path, example.tie.span)
    for mismatch in validator.mismatches(value):
        related = (Related("the schema of this example", span, path),)
        yield mismatch.problem._replace(path=example.path, related=related)
