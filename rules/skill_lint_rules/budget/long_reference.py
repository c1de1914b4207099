"""A Markdown reference has too many tokens.

An agent that wants one fact reads the whole file, or a part that it picks blindly. This is info above 20,000 tokens,
a tenth of a usual context window, and a warning once `[budget]` sets `max-reference-tokens`.

## Setup

```toml skill-lint.toml
[budget]
max-reference-tokens = 20
```

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the guide](references/choosing.md) first.
```

## Bad

```markdown skills/knots/references/choosing.md
Ask what the rope is made of, what it will be tied to, how heavy the load is and whether it will shake.
A bowline makes a fixed loop, a clove hitch grips a post, and a sheet bend joins two unequal ropes.
```

## Good

```markdown skills/knots/references/choosing.md
Choose the simplest knot that holds.
```
"""

from skill_lint.api import MarkdownFile, Problem, Problems, Role, file_rule
from skill_lint.toolkit import budget_for, estimate_tokens
from skill_lint_rules.budget._limits import may_exceed, overrun, severity_under

_KEY = "max-reference-tokens"


@file_rule("budget/long-reference", "info", roles=(Role.REFERENCE,))
def check(file: MarkdownFile) -> Problems:
    text, limit = file.document.text, budget_for(file.settings).max_reference_tokens
    if may_exceed(text, limit) and (tokens := estimate_tokens(text)) > limit:
        yield Problem(
            f"The reference has about {tokens:,} tokens, {overrun(file.settings, _KEY, limit)}, "
            "so reading it fills much of the context.",
            help="Split it by topic, and say in the skill when to read each part.",
            severity=severity_under(file.settings, _KEY),
        )
