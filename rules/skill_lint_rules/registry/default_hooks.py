"""A manifest names the hooks file that is loaded anyway.

Claude Code always loads a plugin's `hooks/hooks.json`. Releases up to August 2026 take a second mention of it for a
duplicate, and then load none of its hooks. The fix removes the entry.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

```json hooks/hooks.json
{"hooks": {}}
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sailing", "hooks": "./hooks/hooks.json"}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing"}
```
"""

from skill_lint.api import Problem, Problems, Repository, repository_rule
from skill_lint.toolkit import RegistryMemberships
from skill_lint_rules.registry._entries import drop_path
from skill_lint_rules.registry._paths import form_fault, is_default_hooks


@repository_rule("registry/default-hooks", "warning", fixable="safe")
def check(repository: Repository) -> Problems:
    for registry, _, listed in repository.derived(RegistryMemberships).listed:
        # registry/invalid-path has the other ways to write it, with the same fix.
        is_sound = listed.written.node.raw.startswith("./") and not form_fault(registry, listed)
        if is_sound and is_default_hooks(registry, listed) and repository.listing.is_file(listed.candidates[0]):
            yield Problem(
                "`hooks/hooks.json` is loaded anyway, and older versions of Claude Code then drop it as a duplicate.",
                listed.written.span,
                "Remove the entry.",
                registry.path,
                fix=drop_path(repository, registry, listed),
            )
