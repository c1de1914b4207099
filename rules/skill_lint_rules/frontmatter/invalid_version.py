"""A harness skill's `version` is not a semantic version.

Dependency ranges can only match versions such as `1.2.0`. The strict profile allows no pre-release or build part.
The version of an Agent Skill is free text.

## Bad

```markdown skills/main.md
---
name: knots
description: Picks a knot for a job.
version: 1.2
---
```

## Good

```markdown skills/main.md
---
name: knots
description: Picks a knot for a job.
version: 1.2.0
---
```
"""

from skill_lint.api import (
    HARNESS_ROLES,
    MarkdownFile,
    Option,
    Problem,
    Problems,
    file_rule,
    pattern,
    quoted,
)
from skill_lint_rules.frontmatter._fields import frontmatter_of

EXACT = Option("exact", False, "Allow only `X.Y.Z`, with no pre-release or build part.", strict=True)
_NUMBER = "(?:0|[1-9][0-9]*)"
_LABEL = rf"(?:{_NUMBER}|[0-9]*+[A-Za-z-][0-9A-Za-z-]*+)"
_VERSION = pattern(
    rf"({_NUMBER}(?:\.{_NUMBER}){{2}})(?:-{_LABEL}(?:\.{_LABEL})*)?(?:\+[0-9A-Za-z-]++(?:\.[0-9A-Za-z-]++)*)?"
)


@file_rule("frontmatter/invalid-version", "warning", roles=HARNESS_ROLES, strict="error", options=(EXACT,))
def check(file: MarkdownFile) -> Problems:
    frontmatter = frontmatter_of(file.document)
    value = frontmatter.root.get("version") if frontmatter else None
    if not value or value.kind not in ("string", "number") or value.style == "recovered":
        return
    found = _VERSION.fullmatch(value.raw)
    if not found:
        message = f"The version {quoted(value.raw)} is not a semantic version, so no dependency range can match it."
        yield Problem(message, value.span, "Write three numbers, such as `1.2.0`.")
    elif found[1] != value.raw and file.settings.option(EXACT):
        yield Problem(f"The version {quoted(value.raw)} is not exactly `X.Y.Z`.", value.span, f"Write `{found[1]}`.")
