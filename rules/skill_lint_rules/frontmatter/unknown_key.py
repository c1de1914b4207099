"""No host or convention knows this key.

That is harmless, except on upload to Claude. The keys of every host are known. Where the `frontmatter-schema`
setting names a schema, that schema decides which keys a skill may have.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
owner: riggers
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
metadata:
  owner: riggers
---
```
"""

from skill_lint.api import ENTRY_ROLES, SKILL_ROLES, MarkdownFile, Problem, Problems, Role, file_rule, quoted
from skill_lint.toolkit import hosts_for
from skill_lint_rules.frontmatter._fields import KNOWN_KEYS, unknown_keys


@file_rule(
    "frontmatter/unknown-key", "info", strict_only=True, roles=ENTRY_ROLES, strict="warning", options=(KNOWN_KEYS,)
)
def check(file: MarkdownFile) -> Problems:
    keys = [key for key, meant in unknown_keys(file) if not meant]
    if not keys or (file.role in SKILL_ROLES and file.settings.frontmatter_schema):
        return
    is_skill = file.role is Role.SKILL
    if is_skill and any(host.other_fields == "rejected" for host in hosts_for(file.settings).targets):
        return  # hosts/rejected-field has it.
    advice = f"{'Move it under `metadata`' if is_skill else 'Remove it'}, or add it to this rule's `known-keys`."
    for key in keys:
        yield Problem(f"{quoted(key.raw)} is not a known key of a {file.role}, so it has no effect.", key.span, advice)
