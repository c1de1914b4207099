"""A blank line cuts rows off their table.

A table ends at the first blank line. The rows below lose their column names and render as one run of text.
The fix removes the blank lines. It is withheld where a row has more cells than the header, which would hide
them, and where the rows are indented or quoted differently.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
| Knot | Use |
| --- | --- |
| Bowline | Loop |

| Clove hitch | Post |
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
| Knot | Use |
| --- | --- |
| Bowline | Loop |
| Clove hitch | Post |
```
"""

from skill_lint.api import Document, Edit, Fix, MarkdownFile, Problem, Problems, Span, file_rule, safe_fix
from skill_lint.text.wording import counted
from skill_lint_rules.markdown._rows import Rows, header_width, stray_rows, width


@file_rule("markdown/split-table", "warning", fixable="safe")
def check(file: MarkdownFile) -> Problems:
    for rows in stray_rows(file.document):
        if rows.table:
            yield Problem(
                f"A blank line cuts {counted(len(rows.lines), 'row')} off the table above, leaving plain text.",
                rows.lines[0],
                "Remove the blank line, or give these rows a header of their own.",
                fix=_rejoin(file.document, rows, rows.table),
            )


def _rejoin(document: Document, rows: Rows, table: Span) -> Fix | None:
    source = document.source

    def prefix(offset: int) -> str:
        line = source.slice(source.line_at(offset))
        return line[: len(line) - len(line.lstrip(" \t>"))]

    columns, indent = header_width(document, table), prefix(table.end - 1)
    if any(width(document, line) > columns or prefix(line.start) != indent for line in rows.lines):
        return None
    edits = [Edit(gap, "") for gap in rows.gaps]
    below = source.line(source.line_of(rows.span.end) + 1)
    following = source.slice(below).strip(" \t>")
    if following and not following.strip("-="):
        return None  # an underline makes these rows a heading, which another rule mends first
    if following and not following.startswith("#"):
        # Text that clings to the last row would become a row itself.
        edits.append(Edit(Span(below.start, below.start), indent.rstrip() + source.newline))
    return safe_fix("Rejoin the table", *edits)
