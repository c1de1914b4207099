"""A hook's command has the plugin's or the project's folder unquoted, or in single quotes.

Unquoted, the path splits at a space, so the hook fails for a user whose home folder has one. In single quotes the
shell does not expand it at all. The fix writes double quotes.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

```sh hooks/log.sh
date
```

## Bad

```json hooks/hooks.json
{"hooks": {"PreToolUse": [{"hooks": [
  {"type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/hooks/log.sh"}
]}]}}
```

## Good

```json hooks/hooks.json
{"hooks": {"PreToolUse": [{"hooks": [
  {"type": "command", "command": "sh \\"${CLAUDE_PLUGIN_ROOT}/hooks/log.sh\\""}
]}]}}
```
"""

from collections.abc import Iterator, Sequence

from skill_lint.api import (
    Edit,
    Node,
    Problem,
    Problems,
    Repository,
    Source,
    Span,
    pattern,
    quoted,
    repository_rule,
    safe_fix,
)
from skill_lint.toolkit import HEADER, Components, Launch, is_inline_flag, span_in
from skill_lint_rules._data_edits import replacement

_PATH = pattern(r"[\w./@+-]*+")
_SINGLE_QUOTED = pattern(r"'\$\{?(\w++)\}?[\w./@+ -]*+'")
# These print their words, or hand them to another shell.
_INDIFFERENT = ("echo", "printf")
_EXPANDING = ("eval", "envsubst", "grep", "sed")
_SPLITS = "is not quoted, so the hook fails where the path has a space"
_STAYS = "is in single quotes, so the shell does not expand it and the hook fails"


@repository_rule("hooks/unquoted-root", "warning", facts=(HEADER,), fixable="safe")
def check(repository: Repository) -> Problems:
    for hook in repository.derived(Components).hooks:
        # Gemini CLI quotes the project's folder itself.
        is_claude = hook.declaration.is_for_claude_code
        names = (*hook.facts.root_variables, *(hook.facts.project_variables if is_claude else ()))
        for launch in hook.launches:
            if launch.args is None and any(name in launch.command.raw for name in names):
                source = repository.source(hook.declaration.path)
                yield from _problem(source, launch.command, list(_unquoted(launch, names)), _SPLITS)
                if is_claude:
                    yield from _problem(source, launch.command, list(_single_quoted(launch, names)), _STAYS)


def _unquoted(launch: Launch, names: Sequence[str]) -> Iterator[tuple[str, Edit]]:
    text, script = launch.command.raw, launch.script
    printed = {word.span for words in script.commands if words[0].text in _INDIFFERENT for word in words}
    for use in {use.outer: use for use in script.expansions if use.name in names}.values():
        if use.splits and use.word not in printed:
            is_path = use.word.start == use.outer.start and _PATH.fullmatch(text, use.outer.end, use.word.end)
            span = use.word if is_path else use.outer
            yield use.name, Edit(span, f'"{text[span.start : span.end]}"')


def _single_quoted(launch: Launch, names: Sequence[str]) -> Iterator[tuple[str, Edit]]:
    for words in launch.script.commands:
        if words[0].text not in (*_INDIFFERENT, *_EXPANDING) and not any(is_inline_flag(word.text) for word in words):
            for word in words:
                if (found := _SINGLE_QUOTED.match(launch.command.raw, *word.span)) and found[1] in names:
                    yield found[1], Edit(Span(*found.span()), f'"{found[0][1:-1]}"')


def _problem(source: Source, command: Node, found: list[tuple[str, Edit]], fault: str) -> Problems:
    """One for a command, since its fix rewrites all of it."""
    if not found:
        return
    text = command.raw
    for span, new, _ in sorted((edit for _, edit in found), reverse=True):
        text = text[: span.start] + new + text[span.end :]
    (name, first), edit = min(found, key=lambda each: each[1]), replacement(source, command, text)
    yield Problem(
        f"`${{{name}}}` {fault}.",
        span_in(source, command, first.span),
        f"Write {quoted(first.text, 160)}.",
        source.path,
        fix=safe_fix("Put the path in double quotes", edit) if edit else None,
    )
