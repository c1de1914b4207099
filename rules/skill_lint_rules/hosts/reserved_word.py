"""The name contains a word that a host reserves.

An upload to Claude fails if the name contains `claude` or `anthropic`. With no target this is info.

## Setup

```toml skill-lint.toml
targets = ["claude-upload"]
```

## Bad

```markdown skills/claude-knots/SKILL.md
---
name: claude-knots
description: Picks a knot for a job.
---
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
    MarkdownFile,
    Problems,
    Role,
    file_rule,
)
from skill_lint_rules.hosts._report import (
    as_problems,
    obstacles_of,
)


@file_rule("hosts/reserved-word", "error", strict_only=True, roles=(Role.SKILL,))
def check(file: MarkdownFile) -> Problems:
    return as_problems(obstacles_of(file, ("reserved-word",)), file.settings, file.hosts)
