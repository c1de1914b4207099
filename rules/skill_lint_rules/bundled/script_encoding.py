r"""A shell script starts with a byte order mark, or is saved as UTF-16.

Some Windows editors save so. The mark hides the `#!` line, so another shell gets the script and fails on its first
line. No shell reads UTF-16.

## Bad

```sh skills/tides/scripts/fetch.sh escaped
\xef\xbb\xbf#!/bin/sh
echo "high water"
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

from skill_lint.api import Edit, Problem, Problems, Repository, Span, repository_rule, safe_fix
from skill_lint.toolkit import encoding_name, utf8_fix
from skill_lint_rules.bundled._shell import shell_scripts

_MARK = Span(0, 1)


@repository_rule("bundled/script-encoding", "warning", fixable="both")
def check(repository: Repository) -> Problems:
    for source in (each for each in shell_scripts(repository) if each.start):
        if source.encoding == "utf-8":
            message = "The script starts with a byte order mark, which the shell takes for part of a command."
            fix = safe_fix("Remove the byte order mark", Edit(_MARK, ""))
        else:
            name = encoding_name(source.encoding)
            message = f"The script is encoded as {name}, which the shell cannot read."
            fix = utf8_fix(name)
        yield Problem(message, _MARK, "Save it as UTF-8 without a byte order mark.", source.path, fix=fix)
