"""A field of a hook has no effect.

That is a matcher on an event that has none, a misspelt key, a key at the wrong level, `once` outside a skill, or a
variable in a header that `allowedEnvVars` does not list. `once` is info where a session starts or ends, and so is a
key at the wrong level whose move would change nothing.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

## Bad

```json hooks/hooks.json
{"hooks": {"UserPromptSubmit": [{"matcher": "deploy", "hooks": [
  {"type": "command", "command": "date"}
]}]}}
```

## Good

```json hooks/hooks.json
{"hooks": {"UserPromptSubmit": [{"hooks": [
  {"type": "command", "command": "date"}
]}]}}
```
"""

from collections.abc import Sequence

import skill_lint_schemas
from skill_lint.api import Node, Problem, Problems, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import HEADER, Components, DeclaredHook, nearest

_VARIABLE = pattern(r"\$\{?([A-Za-z_]\w*+)(?!\.)")
_GROUP_KEYS = ("matcher", "hooks")


@repository_rule("hooks/ignored-field", "warning", facts=(HEADER,))
def check(repository: Repository) -> Problems:
    schema = skill_lint_schemas.load("claude-hook.schema.json")
    keys = [*schema["properties"], *(key for case in schema["allOf"] for key in case["then"]["properties"])]
    for hook in repository.derived(Components).hooks:
        if hook.declaration.is_for_claude_code:
            found = (*_of_matcher(hook), *_of_keys(hook, keys), *_of_headers(hook.handler.node))
            yield from (problem._replace(path=hook.declaration.path) for problem in found)


def _of_matcher(hook: DeclaredHook) -> Problems:
    event, matcher = hook.handler.event.raw, hook.handler.matcher
    if hook.facts.matcher_values.get(event) == [] and matcher and matcher.raw.strip("*.+^$"):
        message = f"`{event}` ignores the matcher {quoted(matcher.raw)}, so the hook runs every time."
        yield Problem(message, matcher.span, "Remove it, and decide in the command.")


def _of_keys(hook: DeclaredHook, handler_keys: Sequence[str]) -> Problems:
    _, group, node = hook.handler
    if not (handlers := group.get("hooks")) or not handlers.items:
        return
    heeds_once = hook.declaration.reading.form == "frontmatter"
    levels = (
        (node, "handler", handler_keys, "group", ("matcher",)),
        (group, "group", _GROUP_KEYS, "handler", handler_keys),
    )
    for holder, noun, known, other, elsewhere in levels:
        for key in (key for key, _ in holder.pairs if key.raw not in known):
            if key.raw in elsewhere:
                is_repeated = node.text(key.raw) is not None and node.text(key.raw) == group.text(key.raw)
                problem = Problem(f"`{key.raw}` is ignored in a {noun}.", key.span, f"Move it to the {other}.")
                is_idle = is_repeated or (key.raw == "once" and not heeds_once)
                yield problem._replace(help="Remove it.", severity="info") if is_idle else problem
            elif meant := nearest(key.raw, known, 0.8):
                yield Problem(
                    f"{quoted(key.raw)} is not a key of a {noun}, so it is ignored.",
                    key.span,
                    f"Did you mean `{meant}`?",
                )
    if (once := node.get("once")) and once.value is True and not heeds_once:
        message = "`once` works only in the hooks of a skill, so this hook runs every time."
        is_rare = hook.handler.event.raw in ("SessionStart", "SessionEnd")
        yield Problem(message, once.span, "Remove it.", severity="info" if is_rare else None)


def _of_headers(handler: Node) -> Problems:
    headers, allowed = handler.get("headers"), handler.get("allowedEnvVars")
    names = {item.raw for item in allowed.items} if allowed else set()
    for _, value in headers.pairs if headers else ():
        for name in sorted(set(_VARIABLE.findall(value.raw)) - names):
            message = f"{quoted(name)} is not in `allowedEnvVars`, so it is empty in the header."
            yield Problem(message, value.span, "Add it to `allowedEnvVars`.")
