r"""A hook's command opens a quote and never closes it.

The shell refuses the whole command, so the hook never runs. The usual cause is an apostrophe between single quotes,
where a backslash does not escape it. A command with a substitution, a here-document or a comment is not judged.

## Bad

```json .claude/settings.json
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo 'Check the rope's end'"}]}]}}
```

## Good

```json .claude/settings.json
{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "echo \"Check the rope's end\""}]}]}}
```
"""

from skill_lint.api import Problem, Problems, Repository, repository_rule
from skill_lint.toolkit import HEADER, Components, leaves_quote_open


@repository_rule("hooks/unclosed-quote", "warning", facts=(HEADER,))
def check(repository: Repository) -> Problems:
    for hook in repository.derived(Components).hooks:
        for launch in hook.launches:
            if (node := launch.shell_text) and not launch.script.commands and leaves_quote_open(node.raw):
                yield Problem(
                    "The command leaves a quote open, so the shell refuses it and the hook never runs.",
                    node.span,
                    "Close the quote. Put text that has an apostrophe between double quotes.",
                    hook.declaration.path,
                )
