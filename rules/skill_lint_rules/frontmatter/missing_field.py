"""`name` or `description` is missing or empty.

Hosts pick a skill by its description, and most drop one that lacks either field. A subagent needs both as well,
though in a plugin it falls back on its file name. It is only a warning if every target does without the field.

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

from skill_lint.api import SKILL_ROLES, MarkdownFile, Problem, Problems, Role, Span, file_rule
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint_rules.frontmatter._fields import (
    frontmatter_of,
    is_cut_by_hash,
    is_outside_plugins,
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
        is_fatal = _is_fatal(file, name)
        consequence = f"the {file.role} is not loaded by hosts that need it" if is_fatal else "the host has to guess it"
        advice = "Give a name in kebab-case." if name == "name" else "Say what it does and when to use it."
        yield Problem(f"`{name}` {state}, so {consequence}.", span, advice, severity=None if is_fatal else "warning")


def _is_fatal(file: MarkdownFile, name: str) -> bool:
    if file.role is Role.SUBAGENT:
        return is_outside_plugins(file.document.path)
    return file.role is not Role.SKILL or any(name in host.required for host in hosts_for(file.settings).considered)
