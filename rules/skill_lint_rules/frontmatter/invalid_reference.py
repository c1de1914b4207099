"""The frontmatter of a reference file is not valid YAML.

No host reads it, but whatever indexes the references by their `name` or `description` does, and fails. A file with
neither key is left alone, and so is a template. The fix is that of `frontmatter/invalid-yaml`.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the bends](references/bends.md).
```

## Bad

```markdown skills/knots/references/bends.md
---
description: Joins ropes. Use when: they differ.
---
```

## Good

```markdown skills/knots/references/bends.md
---
description: "Joins ropes. Use when: they differ."
---
```
"""

from skill_lint.api import MarkdownFile, Problems, Role, file_rule
from skill_lint_rules._audience import is_template
from skill_lint_rules.frontmatter._fields import frontmatter_of
from skill_lint_rules.frontmatter.invalid_yaml import explained


@file_rule("frontmatter/invalid-reference", "warning", roles=(Role.REFERENCE,), fixable="both")
def check(file: MarkdownFile) -> Problems:
    frontmatter = frontmatter_of(file.document)
    if not frontmatter or not frontmatter.fault or is_template(file):
        return
    has_slots = "{{" in file.document.source.slice(frontmatter.content)
    if not has_slots and any(map(frontmatter.root.key, ("name", "description"))):
        yield explained(file, frontmatter, "Every tool that parses the file's keys fails on it", None)
