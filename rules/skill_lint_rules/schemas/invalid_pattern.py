r"""A `pattern`, or a key of `patternProperties`, is not a regular expression.

Validators refuse the schema, or fail when they reach it. Patterns are read as ECMA-262, so `\p{L}` and
`(?<name>...)` are fine. What only Python knows, such as `(?i)` or `(?P<name>...)`, is a warning.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

## Bad

```json skills/tides/tides.schema.json
{"type": "string", "pattern": "^([0-9]{2}:[0-9]{2}$"}
```

## Good

```json skills/tides/tides.schema.json
{"type": "string", "pattern": "^[0-9]{2}:[0-9]{2}$"}
```
"""

from skill_lint.api import Problem, Problems, TaggedData, data_rule, quoted
from skill_lint.toolkit import PatternError, compile_user_pattern, foreign_syntax, from_ecma
from skill_lint_rules.schemas._files import parts, schema_files


@data_rule("schemas/invalid-pattern", "error", files=schema_files)
def check(file: TaggedData) -> Problems:
    for written in (written for part in parts(file) for written in part.patterns()):
        try:
            compile_user_pattern(from_ecma(written.raw))
        except PatternError as error:
            yield Problem(
                f"The pattern {quoted(written.raw)} cannot be used, because it {error}.",
                written.span,
                "Correct it. A bracket or another special character that stands for itself needs a backslash.",
            )
        else:
            if piece := foreign_syntax(written.raw):
                yield Problem(
                    f"The pattern {quoted(written.raw)} holds {quoted(piece)}, which is not ECMA-262, "
                    "so validators in JavaScript refuse it.",
                    written.span,
                    "Use `^` and `$` for the ends, `(?<name>...)` for a group, and `[Aa]` for either case.",
                    severity="warning",
                )
