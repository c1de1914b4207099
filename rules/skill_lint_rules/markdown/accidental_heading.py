"""A rule directly under a paragraph turns the paragraph into a heading.

`---` on the line after text is Markdown's other way to write a level-2 heading. The paragraph becomes a
section title and the rule disappears. The fix puts a blank line between them. A short title that is
underlined, a heading that the file links to, and a banner between two rules are left alone. The lower rule of a frame
around several paragraphs is info.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
Check the knot before loading it.
---

## Hitches
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
Check the knot before loading it.

---

## Hitches
```
"""

from skill_lint.api import Document, Edit, MarkdownFile, Problem, Problems, Span, file_rule, pattern, quoted, safe_fix
from skill_lint_rules._fences import is_garbled
from skill_lint_rules.markdown._setext import is_accidental, underline

_KEY_BELOW = pattern(r"\r?\n[a-z][\w-]{1,30}: ")
_TOP_OF_FRAME = pattern(r"\n\r?\n-{3,}+[ \t\r]*+\n[^\s#]")
_KEY_WITH_LIST = pattern(r"[a-z][\w-]{1,30}:\r?\n[ \t]*+- ")


@file_rule("markdown/accidental-heading", "warning", fixable="safe")
def check(file: MarkdownFile) -> Problems:
    document = file.document
    suspects = [heading for heading in document.headings if heading.is_setext and is_accidental(document, heading)]
    linked = {link.target for link in document.links} if suspects else set()
    if document.frontmatter and not document.frontmatter.is_closed:
        suspects = suspects[1:]  # The first rule may be the frontmatter's misplaced closer.
    for heading in suspects:
        if is_garbled(document, heading.span.start) or f"#{heading.anchor}" in linked:
            continue
        line = underline(document, heading)
        prefix = document.source.slice(line).partition("-")[0]
        blank_line = Edit(Span(line.start, line.start), prefix.rstrip() + document.source.newline)
        # A sample's frontmatter that was pasted without a fence needs the fence, not a blank line.
        text = document.text
        is_sample = bool(_KEY_BELOW.match(text, line.end) or _KEY_WITH_LIST.match(text, heading.span.start))
        yield Problem(
            f"This rule turns the paragraph above it, {quoted(heading.text, 50)}, into a heading.",
            Span(line.start + len(prefix), heading.span.end),
            "Put a blank line before the rule.",
            fix=safe_fix("Separate the rule from the paragraph", blank_line) if not is_sample else None,
            severity="info" if is_sample or _is_framed(document, heading.span.start) else None,
        )


def _is_framed(document: Document, start: int) -> bool:
    """The rule before, in the same section, clings to the text below it as this one does to the text above."""
    above = document.text[max(document.body.start, start - 4000) : start].rpartition("\n## ")[2]
    rule = above.rfind("\n---")
    return rule >= 0 and _TOP_OF_FRAME.search(above, max(rule - 2, 0)) is not None
