"""The description contains `<` or `>`.

Claude's packager refuses either character, even in an arrow or a comparison. With no target this is info.

## Setup

```toml skill-lint.toml
targets = ["claude-upload"]
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for <job>.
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


@file_rule("hosts/angle-bracket", "error", strict_only=True, roles=(Role.SKILL,))
def check(file: MarkdownFile) -> Problems:
    return as_problems(obstacles_of(file, ("angle-bracket",)), file.settings, file.hosts)
