"""References lead round in a circle without stepping into the value.

A validator follows them until its stack overflows. Recursion through `properties` or `items`, as in a tree, is
fine.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

## Bad

```json skills/tides/tides.schema.json
{"$defs": {"tide": {"$ref": "#/$defs/level"}, "level": {"$ref": "#/$defs/tide"}}}
```

## Good

```json skills/tides/tides.schema.json
{"$defs": {"tide": {"properties": {"next": {"$ref": "#/$defs/tide"}}}}}
```
"""

from collections.abc import Iterator

from skill_lint.api import Node, Problem, Problems, Repository, quoted, repository_rule
from skill_lint.toolkit import Schema
from skill_lint_rules.schemas._references import references

_SAME_VALUE = ("allOf", "anyOf", "oneOf", "not", "if")


@repository_rule("schemas/ref-loop", "error")
def check(repository: Repository) -> Problems:
    finished: set[tuple[str, int]] = set()
    for start in (reference.origin for reference in repository.derived(references)):
        # Each entry holds the last reference that was followed on the way to it.
        stack = [(start, _next(start), (start.path, start.node))]
        on_stack = {start.key}
        while stack:
            schema, following, last = stack[-1]
            step = None if schema.key in finished else next(following, None)
            if step is None:
                finished.add(schema.key)
                on_stack.remove(stack.pop()[0].key)
                continue
            written, target = step
            path, node = (schema.path, written) if written else last
            if target.key in on_stack:
                message = f"The reference {quoted(node.raw)} leads back to itself, so validation never ends."
                yield Problem(message, node.span, "Make one schema of the loop say what the value is.", path)
            else:
                on_stack.add(target.key)
                stack.append((target, _next(target), (path, node)))


def _next(schema: Schema) -> "Iterator[tuple[Node | None, Schema]]":
    """The schemas that apply to the same value, each with the reference that leads to it."""
    yield from ((written, target.schema) for written, target in schema.references() if target.schema)
    for key, value in schema.node.pairs:
        if key.raw in _SAME_VALUE:
            yield from ((None, schema.inner(node)) for node in value.items or (value,))
