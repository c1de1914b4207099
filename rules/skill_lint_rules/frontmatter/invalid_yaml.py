"""The frontmatter is not valid YAML.

Strict hosts drop the skill, and Claude Code may load it with no description to match on. The usual cause is a
colon and a space in an unquoted description.

One fix mends every broken value of the file, so that each reads back as the text that was written. It is unsafe
where a part of a value might be a comment or a stray key, or where a quote was never closed.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot. Use when: tying rope.
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: "Picks a knot. Use when: tying rope."
---
```
"""

from skill_lint.api import (
    ENTRY_ROLES,
    SKILL_ROLES,
    Fix,
    MarkdownFile,
    Problem,
    Problems,
    Related,
    Source,
    Span,
    file_rule,
    safe_fix,
    unsafe_fix,
)
from skill_lint.syntax.frontmatter import Frontmatter
from skill_lint_rules.frontmatter._diagnosis import Diagnosis, diagnose
from skill_lint_rules.frontmatter._fields import fields_of, frontmatter_of


@file_rule("frontmatter/invalid-yaml", "error", roles=ENTRY_ROLES, fixable="both")
def check(file: MarkdownFile) -> Problems:
    frontmatter, source = frontmatter_of(file.document), file.document.source
    if not frontmatter or not frontmatter.fault or not frontmatter.is_closed:
        return
    known = frozenset(fields_of(file.role))
    found = [each for key, value in frontmatter.broken if (each := diagnose(source, key, value, known))]
    fault = frontmatter.fault
    start = min(fault.span.start, max(frontmatter.content.end - 1, 0))
    advice = "Write one `key: value` on each line, indent with spaces, and quote values that hold punctuation."
    first, *rest = found or [Diagnosis(" ".join(fault.reason.split())[:200], Span(start, start + 1), advice)]
    # Only Claude Code reads these files, and it puts up with a colon. Its manual shows hints such as `[a] [b]`.
    is_hint = [key.raw for key, _ in frontmatter.broken] == ["argument-hint"]
    is_tolerated = file.role not in SKILL_ROLES and (frontmatter.has_only_a_colon_fault or is_hint)
    consequence = "Older versions of Claude Code" if is_tolerated and not is_hint else "Strict loaders"
    yield Problem(
        f"The frontmatter is not valid YAML: {first.cause}. {consequence} cannot read any of it.",
        first.span,
        first.help,
        related=tuple(Related(f"Also, {each.cause}.", each.span) for each in rest),
        fix=_fix(source, frontmatter, found),
        severity="warning" if is_tolerated else None,
    )


def _fix(source: Source, frontmatter: Frontmatter, found: list[Diagnosis]) -> Fix | None:
    """Offered only if the result is valid and has the same keys."""
    edits = [edit for each in found for edit in each.edits]
    after = frontmatter.reread(source.text, [(edit.span, edit.text) for edit in edits]) if edits else None
    if not after or [key.raw for key, _ in after.pairs] != [key.raw for key, _ in frontmatter.root.pairs]:
        return None
    make = safe_fix if all(each.is_certain for each in found) else unsafe_fix
    return make("Make YAML read the value as written" if len(found) == 1 else "Quote the broken values", *edits)
