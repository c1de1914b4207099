"""The name, the description or `compatibility` is too long or too short.

It is an error if a host for which the skill is meant enforces the limit, or if the limit is your own, and otherwise a
warning. In a project's own skill that its hosts read whole, it is info. Lengths count characters after YAML has folded
the lines, so the last line break of a block counts too. A harness has limits only under the strict profile. A limit of
0 means none.

## Setup

```toml skill-lint.toml
[rules."frontmatter/field-length"]
max-description = 40
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job, and explains how to tie it.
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

from skill_lint.api import SKILL_ROLES, MarkdownFile, Option, Problem, Problems, Role, Severity, file_rule
from skill_lint.toolkit import counted, project_of
from skill_lint_rules._hosts import BREACH, by_effect, effect_of
from skill_lint_rules.frontmatter._fields import frontmatter_of

NAME = Option("max-name", 64, "The most characters in the name of an Agent Skill.")
DESCRIPTION = Option("max-description", 1024, "The most characters in the description of an Agent Skill.")
COMPATIBILITY = Option("max-compatibility", 500, "The most characters in `compatibility` of an Agent Skill.")
HARNESS_LIMITS = {
    "name": (
        Option("harness-min-name", 0, "The fewest characters in the name of a harness's skill.", strict=3),
        Option("harness-max-name", 0, "The most characters in the name of a harness's skill.", strict=50),
    ),
    "description": (
        Option("harness-min-description", 0, "The fewest characters in its description.", strict=20),
        Option("harness-max-description", 0, "The most characters in its description.", strict=200),
    ),
}
SKILL_LIMITS = {"name": NAME, "description": DESCRIPTION, "compatibility": COMPATIBILITY}
_OPTIONS = (*SKILL_LIMITS.values(), *HARNESS_LIMITS["name"], *HARNESS_LIMITS["description"])


@file_rule("frontmatter/field-length", "error", roles=SKILL_ROLES, options=_OPTIONS)
def check(file: MarkdownFile) -> Problems:
    frontmatter, option = frontmatter_of(file.document), file.settings.option
    if not frontmatter:
        return
    if file.role is Role.SKILL:
        limits = {key: (0, option(most)) for key, most in SKILL_LIMITS.items()}
    else:
        limits = {key: (option(fewest), option(most)) for key, (fewest, most) in HARNESS_LIMITS.items()}
    for key, (fewest, most) in limits.items():
        value = frontmatter.root.get(key)
        if not value or not value.string or not value.string.strip():
            continue
        length = len(value.string.strip() if key == "name" else value.string)
        size = f"`{key}` has {counted(length, 'character')}"
        if 0 < most < length:
            effect = effect_of(file, ("length",), key)
            otherwise: Severity = "warning"
            is_own = file.role is not Role.SKILL or most != SKILL_LIMITS[key].default
            clause = effect.clause or ("" if is_own else BREACH)
            if effect.verdict == "loads" and effect_of(file, ("listing",), key).verdict == "loss":
                clause = ", so Claude Code cuts off its end, and stricter hosts and tools refuse the skill"
            elif effect.verdict == "loads" and project_of(file.document.path) is not None:
                otherwise = "info"  # It is not handed to any stricter host.
            whose = "the" if is_own else "the specification's"
            yield Problem(
                f"{size}, over {whose} limit of {most:,}{clause}.",
                value.span,
                f"Shorten it by {counted(length - most, 'character')}.",
                severity=None if is_own else by_effect(file, effect, otherwise),
            )
        elif length < fewest:
            yield Problem(f"{size}, under the minimum of {fewest:,}.", value.span, "Make it more telling.")
