"""Table rows have no header that makes them a table.

A table needs a header row and, directly below it, a delimiter row with as many cells. Without them the rows
render as one run of text, and nothing says what the columns mean. There is no fix, because it would have
to invent the column names.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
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

from skill_lint.api import Document, MarkdownFile, Problem, Problems, file_rule
from skill_lint.text.wording import counted
from skill_lint_rules.markdown._rows import Rows, is_delimiter, stray_rows, width


@file_rule("markdown/headerless-table", "warning")
def check(file: MarkdownFile) -> Problems:
    for rows in stray_rows(file.document):
        if not rows.table and len(rows.lines) > 1:
            cause, advice = _diagnosis(file.document, rows)
            yield Problem(f"{cause}, so the table renders as plain text.", rows.lines[0], advice)


def _diagnosis(document: Document, rows: Rows) -> tuple[str, str]:
    first, second = rows.lines[:2]
    if is_delimiter(document.source.slice(first)):
        return "This delimiter row has no header row above it", "Add a row that names the columns."
    if not is_delimiter(document.source.slice(second)):
        advice = f"Start with a row that names the columns, followed by `|{' --- |' * min(width(document, first), 8)}`."
        return "These rows have no header and delimiter row", advice
    header, delimiter = width(document, first), width(document, second)
    if header != delimiter:
        cause = f"The header has {counted(header, 'cell')} and the delimiter row has {delimiter}"
        return cause, "Give both rows the same number of cells. Write a pipe inside a cell as `\\|`."
    if rows.gaps and rows.gaps[0].start < second.start:
        return "A blank line parts the header from its delimiter row", "Remove the blank lines between the rows."
    return "The header runs on from the text above it", "Put a blank line before it, and indent all rows alike."
