"""Three hyphens inside the frontmatter end it for Claude Code, even in the middle of a line.

The value is cut there, and every later key is lost. Quotes do not protect them, and nor does a comment.

## Bad

```markdown .claude/skills/knots/SKILL.md
---
name: knots
description: Picks a knot --- use when tying rope.
---
```

## Good

```markdown .claude/skills/knots/SKILL.md
---
name: knots
description: Picks a knot - use when tying rope.
---
```
"""

from skill_lint.api import Edit, MarkdownFile, Problem, Problems, Role, Span, file_rule, pattern, quoted, unsafe_fix
from skill_lint.toolkit import listed
from skill_lint_rules.hosts._report import HOSTED_ROLES

_HYPHENS = pattern(r"-{3,}+")
# One that the body has too must keep its spelling.
_MARKER = pattern(r"(?<!-)-{3,}+\w[\w-]*+")
_MOST_MARKERS = 20


@file_rule("hosts/hyphens-end-frontmatter", "warning", roles=HOSTED_ROLES, fixable="unsafe")
def check(file: MarkdownFile) -> Problems:
    frontmatter = file.document.frontmatter
    if not frontmatter or not frontmatter.is_closed or frontmatter.fault:
        return
    runs = [Span(*found.span()) for found in _HYPHENS.finditer(file.document.text, *frontmatter.content)]
    pairs = frontmatter.root.pairs
    lost = [quoted(key.raw) for key, value in pairs if runs and value.span.end > runs[0].start]
    if lost and (file.role is not Role.SKILL or "claude-code" in file.hosts):
        markers = _MARKER.findall(file.document.text, *frontmatter.content)[:_MOST_MARKERS]
        is_marker = any(file.document.text.find(marker, frontmatter.content.end) >= 0 for marker in markers)
        yield Problem(
            f"Claude Code ends the frontmatter at these hyphens, and so cuts or loses {listed(lost[:6])}.",
            runs[0],
            "Use two hyphens at most, or a dash.",
            fix=None if is_marker else unsafe_fix("Keep two hyphens", *(Edit(run, "--") for run in runs)),
        )
