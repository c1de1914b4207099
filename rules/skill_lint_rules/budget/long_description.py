"""A skill's name and description take many tokens.

They are in the context of every conversation, whether or not the skill is used. The Agent Skills specification
expects about 100 tokens; twice that is reported. `when_to_use` counts too. This is info, and a warning once `[budget]`
sets `max-description-tokens`.

## Setup

```toml skill-lint.toml
[budget]
max-description-tokens = 15
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job, such as a bowline, a clove hitch, a sheet bend or a figure of eight.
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

from skill_lint.api import SKILL_ROLES, MarkdownFile, Problem, Problems, file_rule
from skill_lint.toolkit import budget_for, estimate_tokens, listing_entry
from skill_lint_rules.budget._limits import overrun, severity_under

_KEY = "max-description-tokens"


@file_rule("budget/long-description", "info", roles=SKILL_ROLES)
def check(file: MarkdownFile) -> Problems:
    frontmatter, limit = file.document.frontmatter, budget_for(file.settings).max_description_tokens
    description = frontmatter.root.get("description") if frontmatter else None
    if not frontmatter or not description or not limit:
        return
    tokens = estimate_tokens(listing_entry(frontmatter.root.text("name") or "", frontmatter.root))
    if tokens > limit:
        yield Problem(
            f"The name and description take about {tokens:,} tokens, {overrun(file.settings, _KEY, limit)}, "
            "and are always loaded.",
            description.span,
            "Say only what the skill does and when to use it, and move the rest into the body.",
            severity=severity_under(file.settings, _KEY),
        )
