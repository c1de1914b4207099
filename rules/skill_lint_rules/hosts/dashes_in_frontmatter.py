"""Three hyphens stand inside the frontmatter.

Claude Code ends the frontmatter at the first `---`, even in the middle of a line. It takes all that follows for the
body, so the rest of that value and every later key are lost.

## Bad

```markdown .claude/skills/knots/SKILL.md
---
name: knots
description: Picks a knot --- for any job.
---
```

## Good

```markdown .claude/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for any job.
---
```
"""

from skill_lint.api import MarkdownFile, Problem, Problems, Role, file_rule
from skill_lint.model.hosts.content import early_end
from skill_lint_rules.hosts._report import HOSTED_ROLES


@file_rule("hosts/dashes-in-frontmatter", "warning", roles=HOSTED_ROLES)
def check(file: MarkdownFile) -> Problems:
    frontmatter, span = file.document.frontmatter, early_end(file.document)
    # In broken frontmatter they are a symptom, and another rule has the cause.
    if span and frontmatter and not frontmatter.fault and (file.role is not Role.SKILL or "claude-code" in file.hosts):
        message = "Claude Code ends the frontmatter at these three hyphens, and loses all that follows."
        yield Problem(message, span, "Use one or two hyphens, or a dash.")
