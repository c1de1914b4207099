"""The file is empty.

A host drops an empty skill, and an agent that is sent to an empty reference learns nothing.

## Bad

```markdown skills/knots/SKILL.md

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
    Role,
    Severity,
    file_rule,
)
from skill_lint_rules._damage import is_blank


@file_rule("file/empty", "error")
def check(file: MarkdownFile) -> Problems:
    if not is_blank(file.document):
        return
    if file.role in ENTRY_ROLES:
        yield Problem(f"The file is empty, so there is no {file.role} to load.", help="Write it, or delete the file.")
    else:
        severity: Severity = "info" if file.role is Role.DOCUMENTATION else "warning"
        yield Problem("The file is empty.", help="Write it, or delete the file.", severity=severity)
