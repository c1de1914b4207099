"""The file is too large or too deeply nested to be checked.

The limits on size, line length, markup, nesting and the cells that table rows leave out are far above any real skill,
so such a file is usually generated data. No other rule looks at it.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>> Deep.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```
"""

from skill_lint.api import (
    ENTRY_ROLES,
    MarkdownFile,
    Problem,
    Problems,
    file_rule,
)


@file_rule("file/too-large", "error", sees_faults=True)
def check(file: MarkdownFile) -> Problems:
    fault = file.document.source.fault
    if fault and fault.kind == "limit":
        yield Problem(
            f"The file was not checked: {fault.reason}.",
            help="Split or simplify it, or list it under `exclude` in the settings.",
            severity=None if file.role in ENTRY_ROLES else "warning",
        )
