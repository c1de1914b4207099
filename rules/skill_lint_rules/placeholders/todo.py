"""A TODO, TBD or FIXME marks unfinished work.

The agent reads the note as part of its instructions, and may act on it or repeat it. It is a warning where it stands
for text that is missing: as a value in the frontmatter, as all that a section holds, or as a paragraph of a skill,
command or subagent. Any other note is info, except in a harness. So is a marker that the file also quotes, and so gives
a meaning, one in a comment of a reference, and one in a log or documentation for people. A marker is left alone where
it is quoted, in code, in a template or part of a sentence, as in "never leave a TODO".

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
## Hitches

TODO: describe the clove hitch.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
## Hitches

Use a clove hitch on a post. Never leave a TODO in the answer.
```
"""

from skill_lint.api import (
    ENTRY_ROLES,
    HARNESS_ROLES,
    Document,
    MarkdownFile,
    Problem,
    Problems,
    Role,
    file_rule,
    pattern,
    quoted,
)
from skill_lint.toolkit import span_at, word_list, word_pattern
from skill_lint_rules._audience import info_unless_instructions, is_template
from skill_lint_rules.placeholders._context import Place, occurrences, own_words

_MARKER = word_pattern(r"(?i)(?<![^\W_])(?<![/\\.$=#-])<placeholders.markers>(?![^\W_]|[/_.:-]\w)")
_AS_CODE = word_pattern(r"(?i)`(<placeholders.markers>)")
_NOTE = word_pattern(r"(?i)[*_\]]*+(?:\([^()]{1,40}\)| ?[:：]| [-–—]++ | <placeholders.tasks>\b)")
_ENDS = pattern(r"[\s*_.!?…]*+(?:$|[)\]>]|-->|\|$)")
_OPENS = pattern(r"(?:[.!?:：|][*_]*+ |\(|<!--)[\s*_\[]*+$")
_HEADING_ABOVE = pattern(r"(?:\A|(?:\A|\n)#{1,6} [^\n]*+)\s*+\Z")
_BLANK_ABOVE = pattern(r"\n[ \t\r]*+\Z")
_END_OF_SECTION = pattern(r"\s*+(?:#{1,6} |---|\Z)")


@file_rule("placeholders/todo", "warning")
def check(file: MarkdownFile) -> Problems:
    document = file.document
    starts = occurrences(document, *word_list("placeholders.markers"))
    if not starts or is_template(file):
        return
    reported, defined = 0, set(_AS_CODE.findall(document.text))
    is_held_to_form = file.settings.strict or file.role in (*HARNESS_ROLES, Role.SCENARIOS)
    for place in own_words(document, starts, _MARKER):
        marker = document.source.slice(place.span)
        if place.span.start >= reported and _is_note(marker, place):
            reported = place.span.end + len(place.after)
            note = (marker + place.after).partition("|")[0].partition("-->")[0].rstrip(" *_])")
            is_paragraph = file.role in ENTRY_ROLES and not place.before and _BLANK_ABOVE.search(place.above)
            is_gap = is_paragraph or (place.starts_line and _stands_for_text(document, place))
            is_aside = file.role is Role.REFERENCE and span_at(document.comments, place.span.start) is not None
            is_unfinished = is_held_to_form or (is_gap and not is_aside)
            is_certain = place.is_frontmatter or (is_unfinished and marker not in defined)
            yield Problem(
                f"{quoted(note, 60)} marks unfinished work, which is read as part of the skill.",
                place.span,
                "Finish the text, or remove the note. If the word is meant literally, put it in backticks.",
                severity=info_unless_instructions(file) if is_certain else "info",
            )


def _is_note(marker: str, place: Place) -> bool:
    """It opens a line, a cell or a sentence, and a sign, a task or nothing follows it."""
    before, after = place.before, place.after
    if after.startswith(("](", "][")):
        return False
    ends = _ENDS.match(after) is not None
    if marker.isupper():
        return (place.starts_line or _OPENS.search(before) is not None) and (ends or _NOTE.match(after) is not None)
    # In lower case these are ordinary words: a todo list, Spanish "todo", work to be done.
    is_note = ends if " " in marker else marker != "Todo" and after.startswith(": ")
    return is_note and place.starts_line and "#" not in before


def _stands_for_text(document: Document, place: Place) -> bool:
    """Whether it is all that its section holds."""
    comment = span_at(document.comments, place.span.start)
    is_first = _HEADING_ABOVE.search(place.above) is not None and "#" not in place.before
    end = comment.end if comment else place.span.end + len(place.after)
    return is_first and _END_OF_SECTION.match(document.text, end) is not None
