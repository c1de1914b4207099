"""A code block holds another one with a fence of the same length.

The inner block's fence ends the outer block. The rest of the sample then reads as instructions, and the
outer closer opens a new block that swallows real ones. The fix makes the outer fence longer. It is safe for a
Markdown sample whose inner blocks pair up plainly, and withheld where the outer block's end is unclear.
A formatter makes the early end permanent, and leaves an empty block where the sample was meant to end.

## Bad

````markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```markdown
Run:

```bash
tie --bowline
```
```

Fill in the template.
````

## Good

`````markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
````markdown
Run:

```bash
tie --bowline
```
````

Fill in the template.
`````
"""

from skill_lint.api import (
    ALL_ROLES,
    Document,
    Edit,
    Fence,
    Fix,
    MarkdownFile,
    Problem,
    Problems,
    Related,
    Role,
    Span,
    file_rule,
    pattern,
    safe_fix,
    unsafe_fix,
)
from skill_lint_rules._fences import is_garbled, troubles
from skill_lint_rules._nesting import MARKER_LINE, line_above

_CODE_THEN_HEADING = pattern(r'(?s)(?!\s*+(?:#{1,6} |---))(?:(?!"""|<<).)*?\n#{2,6} ')


@file_rule("markdown/nested-fence", "warning", roles=ALL_ROLES | {Role.PAGE}, fixable="both")
def check(file: MarkdownFile) -> Problems:
    source = file.document.source
    is_clear = all(trouble.closer for trouble in troubles(file.document))
    for kind, fence, inner, _, closer in troubles(file.document):
        if kind == "nested" and inner:
            marker = source.slice(fence.marker)
            yield Problem(
                f"The block inside this one ends it early, on line {source.line_of(fence.span.end - 1)}, "
                "so sample text and instructions change places.",
                fence.marker,
                f"Open and close the outer block with a longer fence, such as {marker}{marker[0]}.",
                related=(Related("The inner block opens here.", inner),),
                fix=_lengthen(source.text, fence, closer, is_clear=is_clear) if closer else None,
            )
    yield from _cut_by_a_formatter(file.document)


def _cut_by_a_formatter(document: Document) -> Problems:
    """A longer fence that closes right after an inner block, and an empty block further down."""
    source, outer = document.source, None
    for fence in document.fences:
        if fence.marker.end - fence.marker.start > 3:
            outer = fence if MARKER_LINE.fullmatch(line_above(source.text, fence.content.end)) else None
        elif outer and fence.is_closed and not source.slice(fence.content).strip():
            if not is_garbled(document, fence.span.start):
                yield Problem(
                    "This block is empty: it seems to be the closer of the sample that ends on line "
                    f"{source.line_of(outer.span.end - 1)}, whose rest is read as instructions.",
                    fence.marker,
                    "Remove it, and move the sample's closing fence here.",
                    related=(Related("The sample opens here.", outer.marker),),
                )
            outer = None


def _lengthen(text: str, fence: Fence, closer: Span, *, is_clear: bool) -> Fix | None:
    sign, is_markdown = text[fence.marker.start], fence.language in ("markdown", "md")
    inner = [line for line in MARKER_LINE.finditer(text, fence.content.start, closer.start) if line[2][0] == sign]
    # Code that runs into a heading, outside a string, may just lack its closer, with a stray fence further down.
    if not is_markdown and (not is_clear or _CODE_THEN_HEADING.match(text, fence.content.start, inner[0].start())):
        return None
    longer = sign * (1 + max(len(line[2]) for line in inner))
    labelled = [bool(line[3].strip()) for line in inner]
    is_flat = not any(labelled[1::2])
    is_certain = is_clear and is_flat and (is_markdown or all(labelled[::2]))
    make = safe_fix if is_certain else unsafe_fix
    return make("Lengthen the outer fence", Edit(fence.marker, longer), Edit(closer, longer))
