"""The skill's file is not called exactly `SKILL.md`.

`skill.md` loads on macOS and Windows, and is never found on a case-sensitive file system, such as that of CI. It is
an error where a target is known to miss it.

## Bad

```markdown skills/knots/skill.md
---
name: knots
description: Picks a knot for a job.
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```
"""

from skill_lint.api import MarkdownFile, Problem, Problems, Role, file_rule, quoted
from skill_lint.toolkit import hosts_for, paths


@file_rule("file/entry-name-case", "warning", roles=(Role.SKILL,))
def check(file: MarkdownFile) -> Problems:
    name = paths.name(file.document.path)
    targets = hosts_for(file.settings).targets
    if name != "SKILL.md":
        yield Problem(
            f"The file is called {quoted(name)}, so hosts on a case-sensitive file system do not find the skill.",
            help=f"Rename it: `git mv {name} SKILL.md`.",
            severity="error" if any(host.on_fault("file-name-case") == "dropped" for host in targets) else None,
        )
