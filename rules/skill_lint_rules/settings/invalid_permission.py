"""A permission rule is malformed, so Claude Code skips it.

A skipped `deny` rule protects nothing. A rule is `Tool` or `Tool(specifier)`, and each tool has its own kind of
specifier.

## Bad

```json .claude/settings.json
{"permissions": {"deny": ["WebFetch(https://example.org)"]}}
```

## Good

```json .claude/settings.json
{"permissions": {"deny": ["WebFetch(domain:example.org)"]}}
```
"""

from skill_lint.api import Problem, Problems, TaggedData, data_rule, pattern, quoted
from skill_lint_rules.settings._files import PermissionRule, claude_settings, permission_rules

_SERVER_TOOLS = pattern(r"mcp__(?:[^*_]|_(?!_))++__.*")
_PARAMETER = pattern(r"\w++:.")
_FILE_TOOLS = ("Read", "Edit", "Write", "Glob", "NotebookEdit")


@data_rule("settings/invalid-permission", "warning", files=claude_settings)
def check(file: TaggedData) -> Problems:
    for rule in permission_rules(file.data.root):
        if advice := _form(rule) or _specifier(rule):
            shown = quoted(rule.node.raw) if rule.node.raw else "This"
            message = f"{shown} is not a valid `{rule.verdict}` rule, so Claude Code skips it."
            yield Problem(message, rule.node.short_span, advice)


def _form(rule: PermissionRule) -> str | None:
    text, tool = rule.node.string, rule.tool
    if not text or not tool or ("(" in text) != text.endswith(")"):
        return "Give one string for each rule, as `Tool` or `Tool(specifier)`."
    if rule.specifier == "":
        return f"Write {quoted(tool)}, or give a specifier."
    if tool[0].islower() and "_" not in tool:
        return "Start with a tool's name, in its own case, as in `Bash(ls *)`."
    if "*" in tool and rule.verdict == "allow" and not _SERVER_TOOLS.fullmatch(tool):
        return "Name each tool, or a whole server as `mcp__server__*`."
    return None


def _specifier(rule: PermissionRule) -> str | None:
    tool, specifier = rule.tool, rule.specifier
    if specifier is None:
        return None
    if tool.startswith("mcp__"):
        is_sound = rule.verdict != "allow" and tool.count("__") > 1 and _PARAMETER.match(specifier)
        return None if is_sound else f"Write {quoted(tool)}, without parentheses."
    if tool == "WebFetch" and specifier != "*" and (not specifier.startswith("domain:") or "://" in specifier):
        return "Write `WebFetch(domain:example.org)`."
    if tool == "WebSearch" and specifier != "*" and ("*" in specifier or "?" in specifier):
        return "Write `WebSearch`, which takes no wildcard."
    if tool == "Bash" and specifier == ":*":
        return "Write `Bash`, or give a command before `:*`."
    if tool in _FILE_TOOLS and specifier.endswith(":*"):
        return "Give a path with `*` or `**`; `:*` is for commands."
    return None
