"""A hook's matcher can never match, so the hook never runs.

Claude Code compares it with one value, such as the tool's name. Plain names joined by `|` must be exact, and anything
else is a JavaScript regular expression. A matcher is reported only if none of its alternatives can match; an
unknown name that resembles no tool may be a newer one.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

## Bad

```json hooks/hooks.json
{"hooks": {"PreToolUse": [{"matcher": "Bash(git push:*)", "hooks": [
  {"type": "command", "command": "date"}
]}]}}
```

## Good

```json hooks/hooks.json
{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
  {"type": "command", "command": "date", "if": "Bash(git push:*)"}
]}]}}
```
"""

from collections.abc import Sequence

from skill_lint.api import Problem, Problems, Repository, Role, pattern, quoted, repository_rule
from skill_lint.toolkit import (
    HEADER,
    Components,
    PatternError,
    compile_user_pattern,
    find_user_pattern,
    from_ecma,
    hosts_for,
    listed,
    nearest,
    project_of,
)

_PLAIN = pattern(r"[A-Za-z0-9_|, -]+")
_PLAIN_IN_GROUP = pattern(r"(?!.*mcp__)\^?\(?[A-Za-z|]++\)?\$?")
_NAME = pattern(r"[^|, ]+")
_ENCLOSED = pattern(r"(?<!\\)(?:\[(?:\\.|[^\[\]\\])*+\]|\((?:\\.|[^()\\])*+\))")
# A character that no tool's name has, and that the pattern cannot do without.
_FOREIGN = pattern(r"""(?:[ "'=:/&]|\\[.()/s])(?![?*{])""")
_USE_IF = "Match the tool's name alone, and narrow it with the handler's `if`, as in `Bash(git push *)`."


@repository_rule("hooks/dead-matcher", "warning", facts=(HEADER,))
def check(repository: Repository) -> Problems:
    host = hosts_for(repository.settings).claude_code
    tools = (*host.tools, *host.former_tools)
    components = repository.derived(Components)
    for declaration, facts, handler in components.hooks:
        matcher, event = handler.matcher, handler.event.raw
        if not declaration.is_for_claude_code or not matcher or matcher.string in (None, "", "*"):
            continue
        values = facts.matcher_values.get(event)
        if event in facts.tool_events:
            # Another host that reads the file has tools of its own.
            is_foreign = declaration.other_hosts and matcher.raw.islower() and _PLAIN.fullmatch(matcher.raw)
            fault = None if is_foreign else _invalid(matcher.raw) or _of_tools(matcher.raw, tools)
        elif event.startswith("Subagent") and (plugin := components.plugin_of(declaration)):
            fault = _invalid(matcher.raw) or _of_subagents(
                matcher.raw, plugin.name, _subagents(repository, declaration.home)
            )
        else:
            fault = (_invalid(matcher.raw) or _of_values(matcher.raw, event, values)) if values else None
        if fault:
            yield Problem(f"The matcher {quoted(matcher.raw)} {fault[0]}.", matcher.span, fault[1], declaration.path)


def _invalid(matcher: str) -> tuple[str, str] | None:
    try:
        compile_user_pattern(from_ecma(matcher))
    except PatternError:
        return "is not a valid regular expression, so the hook never runs", _USE_IF
    return None


def _matches(matcher: str, names: Sequence[str]) -> bool:
    if _PLAIN.fullmatch(matcher):
        return not set(_NAME.findall(matcher)).isdisjoint(names)
    try:
        return any(find_user_pattern(from_ecma(matcher), name, first_only=True) for name in names)
    except PatternError:
        return True


def _of_values(matcher: str, event: str, values: Sequence[str]) -> tuple[str, str] | None:
    if _matches(matcher, values):
        return None
    advice = f"Use {listed(map(quoted, values), 'or')}, or remove the matcher."
    return f"fits nothing that `{event}` is compared with, so the hook never runs", advice


def _subagents(repository: Repository, home: str | None) -> set[str | None]:
    files = (path for path, role in repository.layout.roles.items() if role is Role.SUBAGENT)
    own = (path for path in files if repository.plugin_of(path) == home and project_of(path) is None)
    return {repository.fact(HEADER, path).root.text("name") for path in own}


def _of_subagents(matcher: str, plugin: str, own: set[str | None]) -> tuple[str, str] | None:
    names = _NAME.findall(matcher)
    if not (names and _PLAIN.fullmatch(matcher) and own.issuperset(names)):
        return None
    full = "|".join(f"{plugin}:{name}" for name in names)
    return "lacks the plugin's prefix, so the hook never runs for its subagent", f"Write {quoted(full)}."


def _of_tools(matcher: str, tools: Sequence[str]) -> tuple[str, str] | None:
    if "||" in matcher and _FOREIGN.search(matcher):
        return "is read as a regular expression, in which `||` fits every tool", _USE_IF
    if _matches(matcher, tools):
        return None
    if _PLAIN.fullmatch(matcher) or _PLAIN_IN_GROUP.fullmatch(matcher):
        meant = [_meant(name, tools) for name in _NAME.findall(matcher.strip("^$()"))]
        if not meant or None in meant:
            return None
        return "is the exact name of no tool, so the hook never runs", f"Write {quoted('|'.join(map(str, meant)))}."
    alternatives = _ENCLOSED.sub("()", matcher).split("|")
    if all(_FOREIGN.search(each) or each.lstrip("^").removesuffix("()") in tools for each in alternatives):
        return "is compared with the tool's name alone, so the hook never runs", _USE_IF
    return None


def _meant(name: str, tools: Sequence[str]) -> str | None:
    if name.startswith("mcp__"):
        return f"{name.rstrip('_')}__.*" if name.rstrip("_").count("__") < 2 else None
    return nearest(name, tools, 0.85)
