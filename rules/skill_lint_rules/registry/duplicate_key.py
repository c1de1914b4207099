"""A key occurs twice in one object of a registry.

JSON readers silently keep the last value, and most YAML readers reject the file. A JSON key that is repeated with the
same value does no harm yet, so it is a warning. So is any repeat in a manifest or a marketplace that its host loads,
but Codex refuses a repeat of a key that it knows. An exact repeat is removed by the fix.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.0.0", "version": "1.0.0"}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.0.0"}
```
"""

from collections.abc import Iterator, Mapping
from typing import Any

import skill_lint_schemas
from skill_lint.api import Node, Problems, Span
from skill_lint.toolkit import TaggedFile, basic_problems, family_of, reported_by, source_rule

_ID = "registry/duplicate-key"


@source_rule(_ID, "error", files=reported_by(_ID), sees_faults=True, fixable="safe")
def check(file: TaggedFile) -> Problems:
    family, root = family_of(file.source.path), file.data.root
    problems = list(basic_problems(file.parsed, file.tag, _ID))
    if not problems or not root or family not in ("claude", "codex", "gemini"):
        return problems
    shape = "codex-plugin" if file.tag == "manifest" else "codex-marketplace"
    refused = set(_known_keys(root, skill_lint_schemas.load(f"{shape}.schema.json"))) if family == "codex" else ()
    return [problem._replace(severity=None if problem.span in refused else "warning") for problem in problems]


def _known_keys(node: Node, schema: Mapping[str, Any]) -> Iterator[Span]:
    for item in node.items:
        yield from _known_keys(item, schema.get("items", {}))
    for key, value in node.pairs:
        if key.raw in schema.get("properties", ()) and key.raw not in schema.get("x-unread", ()):
            yield key.span
            yield from _known_keys(value, schema["properties"][key.raw])
