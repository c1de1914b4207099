"""Something stands above the frontmatter.

Hosts look for `---` on the very first line. Even a licence comment or a blank line above it hides the name and
the description. Moving comments and removing blank lines is safe; moving other text is unsafe, because it changes
what the body starts with.

## Bad

```markdown skills/knots/SKILL.md
<!-- SPDX-License-Identifier: MIT -->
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
<!-- SPDX-License-Identifier: MIT -->
```
"""

from skill_lint.api import (
    ENTRY_ROLES,
    Edit,
    Fix,
    MarkdownFile,
    Problem,
    Problems,
    Span,
    file_rule,
    pattern,
    safe_fix,
    unsafe_fix,
)
from skill_lint_rules._hosts import of_bad_syntax
from skill_lint_rules.frontmatter._fields import frontmatter_of

_ONLY_COMMENTS = pattern(r"(?s)(?:\s*+<!--(?:(?!-->).)*+-->)++")
_NOTHING_VISIBLE = pattern("[\\s\ufeff\u200b]*")


@file_rule("frontmatter/not-first", "error", roles=ENTRY_ROLES, fixable="both")
def check(file: MarkdownFile) -> Problems:
    frontmatter, source = frontmatter_of(file.document), file.document.source
    if not frontmatter or not (leading := frontmatter.leading):
        return
    above, end = source.exact[leading.start : leading.end], frontmatter.span.end
    removal, advice = Edit(leading, ""), "Move it below the closing `---`."
    fix: Fix | None
    if _NOTHING_VISIBLE.fullmatch(above):
        what, advice = "White space", "Make `---` the very first line."
        fix = safe_fix("Remove the white space above the frontmatter", removal)
    else:
        is_comment = bool(_ONLY_COMMENTS.fullmatch(above.rstrip()))
        what = "A comment" if is_comment else "Text"
        # Text needs a blank line after it, or it would join the first paragraph of the body.
        moved = above.strip() + source.newline * (1 if is_comment else 2)
        if source.text[end - 1] not in "\r\n":
            moved = source.newline + above.strip()
        make = safe_fix if is_comment else unsafe_fix
        fix = make("Move it below the frontmatter", removal, Edit(Span(end, end), moved))
        fix = fix if frontmatter.is_closed else None
    severity = of_bad_syntax(file)
    message = f"{what} stands above the frontmatter, so {'most ' if severity else ''}hosts do not see the frontmatter."
    yield Problem(message, source.line(1), advice, fix=fix, severity=severity)
