r"""A shell script has Windows line endings.

On Linux and macOS the shell takes the carriage return for part of each line, and stops with a syntax error or with
"bad interpreter". A checkout in which git itself converted the endings is left alone.

## Bad

```sh skills/tides/scripts/fetch.sh escaped
#!/bin/sh\r
echo "high water"\r
```

## Good

```sh skills/tides/scripts/fetch.sh
#!/bin/sh
echo "high water"
```

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads tide tables. Use when planning a crossing.
---
Run `scripts/fetch.sh`.
```
"""

from skill_lint.api import Edit, Problem, Problems, Repository, Span, pattern, repository_rule, unsafe_fix
from skill_lint_rules.bundled._shell import shell_scripts

_CARRIAGE_RETURN = pattern(r"\r(?=\n)")


@repository_rule("bundled/crlf-script", "warning", fixable="unsafe")
def check(repository: Repository) -> Problems:
    for source in shell_scripts(repository):
        if "\r\n" in source.text and source.path not in repository.workspace.converted:
            edits = [Edit(Span(*found.span()), "") for found in _CARRIAGE_RETURN.finditer(source.text)]
            yield Problem(
                "The script has CRLF line endings, so the shell cannot run it on Linux or macOS.",
                source.line_at(edits[0].span.start),
                "Save it with LF, and put `*.sh text eol=lf` in `.gitattributes`.",
                source.path,
                fix=unsafe_fix("End the lines with LF", *edits),
            )
