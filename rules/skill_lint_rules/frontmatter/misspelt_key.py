"""A key is a near miss of a known one.

Hosts ignore keys that they do not know, so the setting silently has no effect. It is an error if a host then drops
the skill for want of a name or description. The fix needs the same letters, or a required key that is absent, and
is unsafe because the setting then takes effect. To keep a key, list it under `known-keys` of `frontmatter/unknown-key`.
A key that another host reads in a subagent is info, and `tools` in `agents/NAME/SKILL.md` is left alone.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
allowed_tools: Read
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
allowed-tools: Read
---
```
"""

from skill_lint.api import (
    ENTRY_ROLES,
    HARNESS_ROLES,
    Edit,
    MarkdownFile,
    Problem,
    Problems,
    Role,
    file_rule,
    quoted,
    unsafe_fix,
)
from skill_lint.toolkit import has_same_letters, known_names
from skill_lint_rules._hosts import KEYS, by_effect, effect_of
from skill_lint_rules.frontmatter._fields import OF_THE_OTHER_KIND, is_outside_plugins, required_keys, unknown_keys

# Gemini CLI's subagents spell these so.
_OF_GEMINI = ("max_turns", "mcp_servers")


@file_rule("frontmatter/misspelt-key", "warning", roles=ENTRY_ROLES, fixable="unsafe")
def check(file: MarkdownFile) -> Problems:
    above = file.document.path.split("/")[:-2]
    for key, meant in unknown_keys(file):
        if key.raw == "tools" and above[-1:] == ["agents"] and "skills" not in above:
            continue  # A subagent in the form of a skill.
        if meant:
            is_idle = meant == "version" and file.role not in HARNESS_ROLES  # No host reads it anyway.
            is_idle = is_idle or (file.role is Role.SUBAGENT and _is_for_another_host(file, key.raw))
            is_fatal = meant in required_keys(file.role)
            if is_fatal and file.role is Role.SKILL:
                is_fatal = by_effect(file, effect_of(file, KEYS, meant)) is None
            is_certain = has_same_letters(key.raw, meant) or OF_THE_OTHER_KIND.get(key.raw) == meant
            is_certain = (is_certain and not _is_house_style(file, key.raw)) or meant in required_keys(file.role)
            yield Problem(
                f"{quoted(key.raw)} is not a known key, so it is ignored and `{meant}` is not set.",
                key.span,
                f"Did you mean `{meant}`?",
                fix=unsafe_fix(f"Rename the key to `{meant}`", Edit(key.span, meant)) if is_certain else None,
                severity="error" if is_fatal else "info" if is_idle else None,
            )


def _is_for_another_host(file: MarkdownFile, key: str) -> bool:
    if file.document.path.endswith(".agent.md") and key in known_names("copilot-agent-keys"):
        return True
    # A plugin's subagent has no use for `mcpServers` either, so the spelling costs nothing.
    if key == "mcp_servers" and not is_outside_plugins(file.document.path):
        return True
    return key in _OF_GEMINI and any(other.raw == "timeout_mins" for other, _ in unknown_keys(file))


def _is_house_style(file: MarkdownFile, key: str) -> bool:
    """Among several capitalised keys that resemble no known one, it is part of the author's own scheme."""
    return key.istitle() and sum(other.raw.istitle() and not meant for other, meant in unknown_keys(file)) > 1
