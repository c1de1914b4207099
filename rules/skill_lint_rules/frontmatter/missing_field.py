"""`name` or `description` is missing or empty.

Hosts pick a skill by its description. It is an error if a host for which the skill is meant drops it. Otherwise a
missing description is a warning, and a missing name is info, because the folder's name is used. A subagent needs
both, though in a plugin it loads all the same. There a missing name is info, as is a file in a subfolder of `agents`.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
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

from skill_lint.api import SKILL_ROLES, MarkdownFile, Problem, Problems, Role, Severity, Span, file_rule
from skill_lint_rules._hosts import KEYS, by_effect, effect_of
from skill_lint_rules.frontmatter._fields import (
    frontmatter_of,
    is_cut_by_hash,
    is_outside_plugins,
    may_be_read_by_subagents,
    required_keys,
    unknown_keys,
)


@file_rule("frontmatter/missing-field", "error", roles=SKILL_ROLES | {Role.SUBAGENT})
def check(file: MarkdownFile) -> Problems:
    frontmatter, source = frontmatter_of(file.document), file.document.source
    if not frontmatter:
        return
    is_sound = frontmatter.is_closed and not frontmatter.fault
    for name in required_keys(file.role):
        key, value = frontmatter.root.key(name), frontmatter.root.get(name)
        if key and value:
            is_empty = value.kind == "null" or (value.kind == "string" and not value.raw.strip())
            if not is_empty or is_cut_by_hash(source, key, value):
                continue
            state, span = "is empty", key.span
        elif is_sound and name not in (meant for _, meant in unknown_keys(file)):
            state, span = "is missing", Span(frontmatter.span.start, frontmatter.span.start + 3)
        else:
            continue
        advice = "Give a name in kebab-case." if name == "name" else "Say what it does and when to use it."
        consequence, severity = _consequence(file, name)
        yield Problem(f"`{name}` {state}{consequence}.", span, advice, severity=severity)


def _consequence(file: MarkdownFile, name: str) -> tuple[str, Severity | None]:
    if file.role is Role.SKILL:
        effect = effect_of(file, (*KEYS, "name-alphabet"), name)
        severity = by_effect(file, effect, "info" if name == "name" else "warning")
        return effect.clause or ", so the folder's name is used", severity
    if file.role is Role.SUBAGENT and not is_outside_plugins(file.document.path):
        is_optional = name == "name" or may_be_read_by_subagents(file.document.path)
        cost = "the file's name is used" if name == "name" else "the model has nothing to pick the subagent by"
        return f", so {cost}", "info" if is_optional and not file.settings.strict else "warning"
    return f", so the {file.role} is not loaded by hosts that need it", None
