"""An entry of `allowed-tools` or a subagent's `tools` is malformed.

An entry is `Tool` or `Tool(specifier)`. One with unbalanced parentheses, or with a wildcard that matches nothing,
grants nothing, so the user is asked after all. A specifier that Claude Code never consults is info.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
allowed-tools: Read Bash(git status
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
allowed-tools: Read Bash(git status)
---
```
"""

from skill_lint.api import MarkdownFile, Problem, Problems, file_rule, pattern, quoted
from skill_lint.toolkit import hosts_for
from skill_lint_rules.hosts._report import (
    HOSTED_ROLES,
    is_for_claude_code,
    may_be_for_claude_code,
)
from skill_lint_rules.hosts._tools import ToolEntry, tool_entries

_WILDCARD_NAME = pattern(r"\*|mcp__(?:(?!__|\*).)*\*.*")
_INNER_PREFIX_MARK = pattern(r"^[\w -]+:\* ")


@file_rule("hosts/malformed-tool", "warning", roles=HOSTED_ROLES)
def check(file: MarkdownFile) -> Problems:
    for entry in tool_entries(file):
        if not entry.is_well_formed:
            advice = "Write `Tool(specifier)`, with balanced parentheses and no space before them."
            yield Problem(
                f"{quoted(entry.text)} is not a well-formed entry, so it matches no tool.", entry.span, advice
            )
        elif may_be_for_claude_code(file) and (problem := _without_effect(entry, file)):
            yield problem


def _without_effect(entry: ToolEntry, file: MarkdownFile) -> Problem | None:
    host, shown, specifier = hosts_for(file.settings).claude_code, quoted(entry.text), entry.specifier
    if entry.key == "allowed-tools" and _WILDCARD_NAME.fullmatch(entry.name):
        is_sure = entry.name != "*" or is_for_claude_code(file.document.path, file.role, file.settings)
        advice = "Name each tool, or a whole server as `mcp__server__*`."
        return Problem(
            f"{shown} grants nothing in Claude Code.", entry.span, advice, severity=None if is_sure else "info"
        )
    if specifier is None or entry.name not in (*host.tools, *host.former_tools):
        return None
    if not specifier.strip():
        return Problem(f"{shown} has an empty specifier.", entry.span, f"Write `{entry.name}`, or give a specifier.")
    if entry.name in ("Bash", "PowerShell") and _INNER_PREFIX_MARK.match(specifier):
        message = f"In {shown} the colon is literal text, because `:*` is a wildcard only at the end."
        return Problem(message, entry.span, "Write a space in place of the colon.")
    if entry.name == "WebFetch" and specifier != "*" and not specifier.startswith("domain:") and entry.allows:
        return Problem(f"{shown} matches no site.", entry.span, "Write `WebFetch(domain:example.org)`.")
    if entry.allows and specifier != "*" and entry.name not in host.tools_with_specifier:
        advice = "Give paths to `Read` or `Edit`, which cover the other file tools, and write other tools bare."
        return Problem(f"Claude Code never consults the specifier of {shown}.", entry.span, advice, severity="info")
    return None
