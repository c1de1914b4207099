"""`$schema` points at json-schema.org and names no draft.

Some validators refuse the schema, and others quietly apply their newest draft.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

## Bad

```json skills/tides/tides.schema.json
{"$schema": "https://json-schema.org/draft/07/schema", "type": "object"}
```

## Good

```json skills/tides/tides.schema.json
{"$schema": "http://json-schema.org/draft-07/schema#", "type": "object"}
```
"""

from skill_lint.api import Problem, Problems, TaggedData, data_rule, quoted
from skill_lint_rules.schemas._files import roots, schema_files


@data_rule("schemas/unknown-draft", "warning", files=schema_files)
def check(file: TaggedData) -> Problems:
    for root in roots(file):
        if root.names_unknown_draft and (written := root.node.get("$schema")):
            is_old = "07" in written.raw or "7/" in written.raw
            uri = (
                "http://json-schema.org/draft-07/schema#" if is_old else "https://json-schema.org/draft/2020-12/schema"
            )
            # This once meant "the latest draft".
            is_latest = written.raw.rstrip("#").endswith(".org/schema")
            yield Problem(
                f"{quoted(written.raw)} names no draft of JSON Schema, so validators refuse it or guess one.",
                written.span,
                f"Name a draft, such as `{uri}`.",
                severity="info" if is_latest else None,
            )
