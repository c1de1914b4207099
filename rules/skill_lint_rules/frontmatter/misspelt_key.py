"""A key is a near miss of a known one.

Hosts ignore keys that they do not know, so the setting silently has no effect. It is an error if a host then drops
the skill for want of a name or description. The fix needs the same letters, or a required key that is absent, and
is unsafe because the setting then takes effect. To keep a key, list it under `known-keys` of `frontmatter/unknown-key`.
It is info if the value is the one that holds anyway, as in `user_invocable: true`, or if another host reads the key.
`tools` in `agents/NAME/SKILL.md` is left alone.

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
# Kimi Code's skills spell these so, and the first shows that a skill is written for it.
_OF_KIMI = ("whenToUse", "disableModelInvocation")
_DEFAULTS = {"user-invocable": "true", "disable-model-invocation": "false"}


@file_rule("frontmatter/misspelt-key", "warning", roles=ENTRY_ROLES, fixable="unsafe")
def check(file: MarkdownFile) -> Problems:
    above = file.document.path.split("/")[:-2]
    for key, meant in unknown_keys(file):
        if key.raw == "tools" and above[-1:] == ["agents"] and "skills" not in above:
            continue  # A subagent in the form of a skill.
        if meant:
            is_foreign = _is_for_another_host(file, key.raw)
            is_idle = is_foreign or _changes_nothing(file, key.raw, meant)
            is_fatal = meant in required_keys(file.role)
            if is_fatal and file.role is Role.SKILL:
                is_fatal = by_effect(file, effect_of(file, KEYS, meant)) is None
            is_certain = has_same_letters(key.raw, meant) or OF_THE_OTHER_KIND.get(key.raw) == meant
            is_certain = is_certain and not is_foreign and not _is_house_style(file, key.raw)
            is_certain = is_certain or meant in required_keys(file.role)
            yield Problem(
                f"{quoted(key.raw)} is not a known key, so it is ignored and `{meant}` is not set.",
                key.span,
                f"Did you mean `{meant}`?",
                fix=unsafe_fix(f"Rename the key to `{meant}`", Edit(key.span, meant)) if is_certain else None,
                severity="error" if is_fatal else "info" if is_idle else None,
            )


def _changes_nothing(file: MarkdownFile, key: str, meant: str) -> bool:
    if meant == "version":
        return file.role not in HARNESS_ROLES  # No host reads it.
    value = file.document.frontmatter.root.get(key) if file.document.frontmatter else None
    return value is not None and value.raw.lower() == _DEFAULTS.get(meant) and not file.settings.strict


def _is_for_another_host(file: MarkdownFile, key: str) -> bool:
    if file.role is not Role.SUBAGENT:
        is_shared = file.role is Role.SKILL and set(file.hosts) != {"claude-code"}
        return is_shared and key in _OF_KIMI and any(other.raw == _OF_KIMI[0] for other, _ in unknown_keys(file))
    if file.document.path.endswith(".agent.md") and key in known_names("copilot-agent-keys"):
        return True
    # A plugin's subagent has no use for `mcpServers` either, so the spelling costs nothing.
    if key == "mcp_servers" and not is_outside_plugins(file.document.path):
        return True
    return key in _OF_GEMINI and any(other.raw == "timeout_mins" for other, _ in unknown_keys(file))


def _is_house_style(file: MarkdownFile, key: str) -> bool:
    """Among several capitalised keys that resemble no known one, it is part of the author's own scheme."""
    return key.istitle() and sum(other.raw.istitle() and not meant for other, meant in unknown_keys(file)) > 1
