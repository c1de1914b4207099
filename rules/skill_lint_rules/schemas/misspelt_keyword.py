"""A key of a schema is a near miss of a keyword.

Validators ignore a keyword that they do not know, so the constraint is never enforced. The fix needs the same
letters or a well-known slip. It is unsafe, because data that passed until now may fail once it is.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

## Bad

```json skills/tides/tides.schema.json
{"type": "object", "requried": ["height_m"]}
```

## Good

```json skills/tides/tides.schema.json
{"type": "object", "required": ["height_m"]}
```
"""

from skill_lint.api import Node, Problem, Problems, TaggedData, data_rule, quoted, unsafe_fix
from skill_lint.toolkit import Schema, has_same_letters
from skill_lint_rules._data_edits import replacement
from skill_lint_rules.schemas._files import parts, schema_files
from skill_lint_rules.schemas._names import near_miss

_MISTAKEN = {"ref": "$ref", "defs": "$defs", "property": "properties", "regex": "pattern", "min": "minimum"}
_MISTAKEN |= {"max": "maximum", "minValue": "minimum", "maxValue": "maximum", "unique": "uniqueItems"}
# OpenAPI, editors and older drafts give these a meaning, and authors use the rest as notes.
_DELIBERATE = frozenset(
    {"example", "id", "comment", "comments", "schema", "anchor", "definition", "dependency", "defaults", "titles"}
    | {"descriptions", "formats", "$version", "$description", "enumDescriptions", "markdownDescription", "extends"}
)


@data_rule("schemas/misspelt-keyword", "warning", files=schema_files, fixable="unsafe")
def check(file: TaggedData) -> Problems:
    for part in parts(file):
        for key, value in part.node.pairs:
            if meant := _meant(part, key.raw, value):
                is_certain = key.raw in _MISTAKEN or has_same_letters(key.raw, meant)
                edit = replacement(file.data.source, key, meant) if is_certain else None
                yield Problem(
                    f"{quoted(key.raw)} is not a JSON Schema keyword, so validators ignore it.",
                    key.span,
                    f"Did you mean `{meant}`?",
                    fix=unsafe_fix(f"Rename it to `{meant}`", edit) if edit else None,
                )


def _meant(part: Schema, name: str, value: Node) -> str | None:
    if name in part.keywords or name in _DELIBERATE or name.startswith(("x-", "_")):
        return None
    meant = _MISTAKEN.get(name) or near_miss(name, sorted(part.keywords))
    # `description_vi` and the like extend a keyword on purpose.
    if not meant or part.node.get(meant) or name.startswith((f"{meant}_", f"{meant}-")):
        return None
    return None if meant in ("minimum", "maximum") and value.kind != "number" else meant
