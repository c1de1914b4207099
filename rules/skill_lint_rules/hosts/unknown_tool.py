"""An entry of `allowed-tools` or a subagent's `tools` names no built-in tool.

A misspelt tool is not granted. That is a warning, and so is any unknown tool under a target whose tools are known.
Beside Claude Code's tools, so is a name of another form, such as `bash`, `read_file` or `tides/next`.
Otherwise it is info, since it may belong to another host or a newer version. MCP tools are not checked.
Add tools under `tools` of the host in the settings.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
allowed-tools: Read WebFech
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
allowed-tools: Read WebFetch
---
```
"""

from skill_lint.api import MarkdownFile, Problem, Problems, Role, Span, file_rule, pattern, quoted
from skill_lint.toolkit import hosts_for, listed, nearest
from skill_lint_rules.hosts._report import HOSTED_ROLES, is_for_claude_code
from skill_lint_rules.hosts._tools import tool_entries

_BUILT_IN_FORM = pattern(r"[A-Z][A-Za-z]*+")
_OF_A_SERVER = pattern(r"[\w-]{1,200}(?:/|__)[\w-]++")


@file_rule("hosts/unknown-tool", "warning", roles=HOSTED_ROLES)
def check(file: MarkdownFile) -> Problems:
    entries = [entry for entry in tool_entries(file) if entry.is_well_formed]
    if not entries:
        return
    hosts = hosts_for(file.settings)
    judges = [host for host in hosts.considered if host.tools] if file.role is Role.SKILL else [hosts.claude_code]
    known = {tool for host in judges for tool in host.tools}
    titles = listed((host.title for host in judges), "or")
    is_for_judges = is_for_claude_code(file.document.path, file.role, file.settings) or bool(hosts.targets)
    is_complete = bool(hosts.targets) and all(host.tools for host in hosts.targets if "allowed-tools" in host.fields)
    is_among_known = any(entry.name in hosts.claude_code.tools for entry in entries) and (
        is_for_judges or file.hosts == (hosts.claude_code.id,)
    )
    for entry in entries if judges else ():
        if entry.name in known or entry.name.startswith("mcp__") or "*" in entry.name:
            continue
        span = Span(entry.span.start, min(entry.span.start + len(entry.name), entry.span.end))
        if entry.name in hosts.tools:
            message = f"{quoted(entry.name)} is no longer a tool of {titles}."
            yield Problem(message, span, "Remove it, or name the tool that replaced it.", severity="info")
            continue
        meant = _meant(entry.name, known)
        # Other hosts spell the same tools in lower case.
        is_slip = meant is not None and (is_for_judges or entry.name[0].isupper())
        is_slip = is_slip or (is_among_known and not _BUILT_IN_FORM.fullmatch(entry.name))
        advice = "Remove it, or add it to the host's `tools` in the settings."
        if _OF_A_SERVER.fullmatch(entry.name):
            advice = "A server's tool is written `mcp__server__tool`."
        yield Problem(
            f"{quoted(entry.name)} is not a tool of {titles}, so the entry has no effect there.",
            span,
            f"Did you mean `{meant}`?" if meant else advice,
            severity=None if is_slip or is_complete else "info",
        )


def _meant(name: str, known: set[str]) -> str | None:
    shuffled = (tool for tool in sorted(known) if sorted(tool.lower()) == sorted(name.lower()))
    return next(shuffled, None) or nearest(name, known, 0.85)
