"""A key occurs twice in the frontmatter.

That is invalid YAML. Some loaders refuse the file, and others silently keep the last value. The fix drops a
repeat only if it is written exactly like the first.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
name: knots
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

from skill_lint.api import (
    ENTRY_ROLES,
    Edit,
    MarkdownFile,
    Node,
    Problem,
    Problems,
    Related,
    Source,
    Span,
    file_rule,
    quoted,
    safe_fix,
)
from skill_lint_rules._hosts import of_bad_syntax
from skill_lint_rules.frontmatter._fields import frontmatter_of

# Each fix is tried by parsing again. Later rounds of fixing reach the rest.
_MOST_FIXES = 10


@file_rule("frontmatter/duplicate-key", "error", roles=ENTRY_ROLES, fixable="safe")
def check(file: MarkdownFile) -> Problems:
    frontmatter, source = frontmatter_of(file.document), file.document.source
    if not frontmatter or not frontmatter.is_closed:
        return
    # An alias shows the same pairs again.
    repeats = {repeat[0].span: (first, repeat) for first, repeat in frontmatter.root.repeated_keys() if first[0].raw}
    for count, (first, repeat) in enumerate(repeats.values()):
        key, lines = repeat[0], _lines(source, *repeat)
        is_exact = source.exact[slice(*lines)] == source.exact[slice(*_lines(source, *first))]
        is_alone = not source.text[lines.start : key.span.start].strip() and lines.start > first[0].span.start
        is_removable = is_exact and is_alone and not frontmatter.fault and repeat[1].span.start >= key.span.end
        edit = Edit(lines, "")
        after = (
            frontmatter.reread(source.text, [(edit.span, edit.text)]) if is_removable and count < _MOST_FIXES else None
        )
        is_same = after is not None and after.plain() == frontmatter.root.plain()
        yield Problem(
            f"{quoted(key.raw)} is given twice, so some loaders refuse the file and others keep only the last value.",
            key.span,
            "Keep one of them.",
            related=(Related("It is first given here.", first[0].span),),
            fix=safe_fix("Remove the repeat", edit) if is_same else None,
            severity=of_bad_syntax(file),
        )


def _lines(source: Source, key: Node, value: Node) -> Span:
    last = max(value.span.end - 1, key.span.start)
    return Span(source.line_at(key.span.start).start, source.line_at(last, ending=True).end)
