"""A host refuses the skill because of one of its keys.

An upload to Claude fails on any key beyond the six of the specification. With no target this is info, and only
for keys that another host reads.

## Setup

```toml skill-lint.toml
targets = ["claude-upload"]
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
argument-hint: rope
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
metadata:
  argument-hint: rope
---
```
"""

from skill_lint.api import MarkdownFile, Problems, Role, file_rule
from skill_lint.toolkit import hosts_for
from skill_lint_rules.frontmatter._fields import unknown_keys
from skill_lint_rules.hosts._report import (
    as_problems,
    obstacles_of,
)


@file_rule("hosts/rejected-field", "error", strict_only=True, roles=(Role.SKILL,))
def check(file: MarkdownFile) -> Problems:
    obstacles = obstacles_of(file, ("field",))
    if not obstacles:
        return
    # The frontmatter rules have these.
    has_targets = bool(hosts_for(file.settings).targets)
    reported = {key.span for key, meant in unknown_keys(file) if meant or not has_targets}
    yield from as_problems((each for each in obstacles if each.problem.span not in reported), file.settings, file.hosts)
