"""The frontmatter has no closing `---` line.

Hosts then see no frontmatter, or take the body for YAML. The fix is unsafe because it has to guess where the
keys end.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.

# Knots
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

# Knots
```
"""

from skill_lint.api import (
    ENTRY_ROLES,
    Edit,
    MarkdownFile,
    Problem,
    Problems,
    Role,
    Span,
    file_rule,
    quoted,
    unsafe_fix,
)
from skill_lint_rules._hosts import of_bad_syntax
from skill_lint_rules.frontmatter._fields import frontmatter_of


@file_rule("frontmatter/unclosed", "error", roles=ENTRY_ROLES, fixable="unsafe")
def check(file: MarkdownFile) -> Problems:
    frontmatter, source = frontmatter_of(file.document), file.document.source
    if not frontmatter or frontmatter.is_closed or (file.role is Role.COMMAND and not frontmatter.root.pairs):
        return
    end = frontmatter.content.end
    if end < frontmatter.span.end:
        span = source.line_at(end)
        message = (
            f"The frontmatter ends with {quoted(source.slice(span))}, not a bare `---`, so most hosts cannot read it."
        )
        edit = Edit(span, "---")
    else:
        span = Span(frontmatter.span.start, frontmatter.span.start + 3)
        message = "The frontmatter is never closed, so most hosts cannot read it."
        edit = Edit(Span(end, end), ("" if source.text[end - 1] in "\r\n" else source.newline) + "---" + source.newline)
    is_clear = frontmatter.root.pairs and not frontmatter.fault and "---" not in source.slice(frontmatter.content)
    fix = unsafe_fix("Close the frontmatter", edit) if is_clear else None
    yield Problem(
        message, span, "Put `---` on a line of its own after the last key.", fix=fix, severity=of_bad_syntax(file)
    )
