"""A harness skill's `category` or `priority` is outside its range.

The category tells the orchestrator from its steps, and the priority decides the order in which they run.

## Bad

```markdown skills/main.md
---
name: knots
description: Picks a knot for a job.
category: mian
---
```

## Good

```markdown skills/main.md
---
name: knots
description: Picks a knot for a job.
category: main
---
```
"""

from skill_lint.api import HARNESS_ROLES, MarkdownFile, Option, Problem, Problems, did_you_mean, file_rule, quoted
from skill_lint.toolkit import listed
from skill_lint_rules.frontmatter._fields import fields_of, frontmatter_of

CATEGORIES = Option[tuple[str, ...]]("categories", (), "Categories besides main, sub, utility and tool.")
MAX_PRIORITY = Option("max-priority", 1000, "The highest priority.")


@file_rule(
    "frontmatter/invalid-value", "warning", roles=HARNESS_ROLES, strict="error", options=(CATEGORIES, MAX_PRIORITY)
)
def check(file: MarkdownFile) -> Problems:
    frontmatter = frontmatter_of(file.document)
    if not frontmatter:
        return
    category, priority = frontmatter.root.get("category"), frontmatter.root.get("priority")
    known = (*fields_of(file.role)["category"]["values"], *file.settings.option(CATEGORIES))
    if category and category.string and category.style != "recovered" and category.raw not in known:
        advice = did_you_mean(category.raw, known) or f"Use {listed(map(quoted, known), 'or')}."
        yield Problem(f"{quoted(category.raw)} is not a category of a harness's skill.", category.span, advice)
    most = file.settings.option(MAX_PRIORITY)
    if priority and priority.kind == "number" and not (0 <= priority.value <= most and priority.value % 1 == 0):
        message = f"The priority {quoted(priority.raw)} is not a whole number from 0 to {most}."
        yield Problem(message, priority.span, "Choose one in that range; lower runs first.")
