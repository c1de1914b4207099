"""A hook has the wrong shape, or a form that its host cannot start.

The host drops it and keeps the others. A fault that loses them all is a `registry/invalid-field`, and one in
frontmatter is a `hosts/invalid-hook`.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

## Bad

```json hooks/hooks.json
{"hooks": {"Stop": [{"type": "command", "command": "date"}]}}
```

## Good

```json hooks/hooks.json
{"hooks": {"Stop": [{"hooks": [
  {"type": "command", "command": "date"}
]}]}}
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted, repository_rule
from skill_lint.toolkit import HEADER, HOOKS, Components, Launch


@repository_rule("hooks/invalid-entry", "warning", facts=(HEADER,))
def check(repository: Repository) -> Problems:
    components = repository.derived(Components)
    for declaration, (problem, extent) in components.flaws:
        if extent == "entry" and declaration.reading.holds == HOOKS and declaration.reading.form != "frontmatter":
            yield problem._replace(path=declaration.path)
    for hook in components.hooks:
        for launch in hook.launches if hook.declaration.is_for_claude_code else ():
            yield from _unstartable(launch)


def _unstartable(launch: Launch) -> Problems:
    command, path = launch.command, launch.declaration.path
    if launch.args is None and "${user_config." in command.raw:
        message = "Claude Code refuses `${user_config...}` in a shell command, so the hook never runs."
        yield Problem(message, command.span, "Pass it in `args`, or read `$CLAUDE_PLUGIN_OPTION_<KEY>`.", path)
    elif launch.args is not None and " " in command.raw.partition("/")[0]:
        message = (
            f"With `args`, all of {quoted(command.raw)} is taken for the program's name, so the hook cannot start."
        )
        yield Problem(message, command.span, "Move the arguments to `args`.", path)
