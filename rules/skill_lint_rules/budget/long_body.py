"""A skill's body has too many tokens or lines.

The whole body enters the context whenever the skill is used. The Agent Skills specification advises less than 5,000
tokens and 500 lines, and after compaction Claude Code keeps only the first 5,000 tokens. This is info, and a warning
once `[budget]` sets `max-body-tokens` or `max-lines`.

## Setup

```toml skill-lint.toml
[budget]
max-body-tokens = 20
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Ask what the rope is made of, what it will be tied to, how heavy the load is and whether it will shake.
A bowline makes a fixed loop, a clove hitch grips a post, and a sheet bend joins two unequal ropes.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Choose the simplest knot that holds.
```
"""

from skill_lint.api import SKILL_ROLES, MarkdownFile, Problem, Problems, file_rule
from skill_lint.toolkit import budget_for, estimate_tokens
from skill_lint_rules.budget._limits import may_exceed, overrun, severity_under

_HELP = "Move details into files under references/, and say when to read each."


@file_rule("budget/long-body", "info", roles=SKILL_ROLES)
def check(file: MarkdownFile) -> Problems:
    document, settings, budget = file.document, file.settings, budget_for(file.settings)
    body, found = document.source.slice(document.body), []
    if may_exceed(body, budget.max_body_tokens) and (tokens := estimate_tokens(body)) > budget.max_body_tokens:
        found.append((f"The body has about {tokens:,} tokens", "max-body-tokens", budget.max_body_tokens))
    if 0 < budget.max_lines < (lines := document.text.count("\n", 0, -1) + 1):
        found.append((f"The file has {lines:,} lines", "max-lines", budget.max_lines))
    if found:
        size, key, limit = max(found, key=lambda each: severity_under(settings, each[1]) is not None)
        yield Problem(
            f"{size}, {overrun(settings, key, limit)}, and all of it is loaded on each use.",
            help=_HELP,
            severity=severity_under(settings, key),
        )
