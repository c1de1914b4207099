"""A code fence names no language.

A language tells the agent whether the block is a command to run, data or plain output. The fix adds `text`,
which renders as before. It is withheld where the file's fences may be wrongly paired, since a language on
what is really a closer would make things worse. Documentation for people is not checked.

## Bad

````markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```
tie --bowline
```
````

## Good

````markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```bash
tie --bowline
```
````
"""

from skill_lint.api import ALL_ROLES, Edit, MarkdownFile, Problem, Problems, Role, Span, file_rule, safe_fix
from skill_lint_rules._audience import info_unless_entry
from skill_lint_rules._fences import is_garbled, looks_like_closer, troubles


@file_rule(
    "markdown/fence-language",
    "info",
    strict_only=True,
    strict="warning",
    fixable="safe",
    roles=ALL_ROLES - {Role.DOCUMENTATION},
)
def check(file: MarkdownFile) -> Problems:
    document = file.document
    bare = [fence for fence in document.fences if not fence.info and not is_garbled(document, fence.span.start)]
    is_sound = not troubles(document) and not any(looks_like_closer(document.text, fence) for fence in bare)
    for fence in bare:
        end = fence.marker.end
        yield Problem(
            "This code fence names no language, so the agent has to guess what the block is.",
            fence.marker,
            "Name the language after the opening fence, or `text` if there is none.",
            fix=safe_fix("Mark the block as `text`", Edit(Span(end, end), "text")) if is_sound else None,
            severity=info_unless_entry(file),
        )
