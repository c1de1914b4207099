r"""A line break is written as `\n`.

A program that edited the file left its escape in, so a row, a list item or a heading is joined to the line before it
and is not rendered. A `\n` in code or between quotation marks is taken to be meant.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
- Use a bowline for a loop.\n- Use a sheet bend to join two ropes.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
- Use a bowline for a loop.
- Use a sheet bend to join two ropes.
```
"""

from skill_lint.api import ALL_ROLES, MarkdownFile, Problem, Problems, Related, Role, Span, file_rule, pattern
from skill_lint.toolkit import span_at
from skill_lint_rules._audience import info_in_record, is_template
from skill_lint_rules._fences import is_garbled
from skill_lint_rules._paragraphs import paragraph_before

_BEFORE_BLOCK = pattern(r"\\n(?<!\\\\n)(?:\\n)?+(?=(?:#{1,6}+|[-*|]|\d{1,2}+\.) \S)")
_DOUBLE_MARK = pattern(r"[\"“”«»「」]")
_SINGLE_OPENER = pattern(r"(?<![^\s(=])['‘](?:[^'‘’]|(?<=\w)['’](?=\w))*+\Z")
_LOOK_BACK = 400
_MOST_NOTES = 20


@file_rule("markdown/escaped-newline", "warning", roles=ALL_ROLES | {Role.PAGE})
def check(file: MarkdownFile) -> Problems:
    document = file.document
    found = (Span(*each.span()) for each in _BEFORE_BLOCK.finditer(document.text, document.body.start))
    in_prose = (span for span in found if not span_at(document.verbatim, span.start))
    spans = [span for span in in_prose if not _is_quoted(document.text, span) and not is_garbled(document, span.start)]
    if spans and not is_template(file):
        yield Problem(
            "A line break is written as `\\n`, so what follows is joined to this line.",
            spans[0],
            "Break the line here.",
            related=tuple(Related("Also here.", span) for span in spans[1:_MOST_NOTES]),
            severity=info_in_record(file),
        )


def _is_quoted(text: str, span: Span) -> bool:
    """Or is all that the first cell of a row holds."""
    before = paragraph_before(text, span.start, _LOOK_BACK)
    is_in_quotes = len(_DOUBLE_MARK.findall(before)) % 2 == 1 or _SINGLE_OPENER.search(before) is not None
    return is_in_quotes or before.rpartition("\n")[2].strip() == "|"
