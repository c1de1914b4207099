r"""Invisible or direction-changing characters hide text from a reader.

The model reads what a reviewer cannot see. Tag characters can spell whole instructions, an override reorders
a line, and a zero-width space breaks a name or a command. Joiners in emoji, and the marks that Arabic, Hebrew,
Persian, Indic and South-East Asian text needs, are fine. A stray one between words is info.
The fix is unsafe because you should see what was hidden before it goes.

## Bad

```markdown skills/knots/SKILL.md escaped
---
name: knots
description: Picks a knot for a job.
---

Run the bow\xe2\x80\x8bline check.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Run the bowline check.
```
"""

import re
from unicodedata import name

from skill_lint.api import Document, Edit, MarkdownFile, Problem, Problems, Span, file_rule, pattern, quoted, unsafe_fix
from skill_lint.syntax.document import span_at
from skill_lint.text.words import word_pattern
from skill_lint_rules.file._characters import how_many_more, others

_INVISIBLE = pattern("[\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\u3164\ufeff\U000e0000-\U000e01ef]+")
_OVERRIDE = pattern("[\u202d\u202e]")
_DIRECTION = pattern("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = pattern("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_FLAG = pattern("\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,6}\U000e007f")
_SUBJECT = word_pattern(r"(?i)<characters.invisible>|U\+20[0-6]")
_FIRST_TAG = 0xE0000
_LONGEST_HARMLESS_RUN = 2
_CONTEXT = 120


@file_rule("file/invisible-character", "warning", fixable="unsafe")
def check(file: MarkdownFile) -> Problems:
    document, source = file.document, file.document.source
    if not _INVISIBLE.search(source.unusual) or source.text != source.exact:
        return
    runs = [run for run in _INVISIBLE.finditer(source.text, source.start) if not _is_needed(run)]
    if not runs:
        return
    harmful = [run for run in runs if _is_harmful(run, document)]
    first, spans = (harmful or runs)[0], [Span(*run.span()) for run in harmful or runs]
    yield Problem(
        _describe(first[0]) + how_many_more(spans),
        spans[0],
        "Remove it, or write it as an escape where it is the subject.",
        related=others(spans),
        fix=unsafe_fix("Remove the invisible characters", *(Edit(span, "") for span in spans)),
        severity=None if harmful else "info",
    )


def _around(run: re.Match[str], distance: int) -> tuple[str, str]:
    return run.string[max(run.start() - distance, 0) : run.start()], run.string[run.end() : run.end() + distance]


def _is_needed(run: re.Match[str]) -> bool:
    """Whether an emoji or the script around it calls for the characters."""
    flag = _FLAG.match(run.string, max(run.start() - 1, 0))
    if flag and flag.end() == run.end():
        return True
    if len(run[0]) > _LONGEST_HARMLESS_RUN or _OVERRIDE.search(run[0]) or "\U000e0000" <= max(run[0]) < "\U000e0100":
        return False
    if _RIGHT_TO_LEFT.search("".join(_around(run, _CONTEXT))):
        return True
    return not _DIRECTION.search(run[0]) and max("".join(_around(run, 1)), default="") >= "\u0590"


def _is_harmful(run: re.Match[str], document: Document) -> bool:
    if len(run[0]) > _LONGEST_HARMLESS_RUN or _DIRECTION.search(run[0]) or ord(max(run[0])) >= _FIRST_TAG:
        return True
    before, after = _around(run, 1)
    # A zero-width space is a known way to show a fence inside a fence.
    if "`" in before + after or any(_SUBJECT.search(side) for side in _around(run, _CONTEXT)):
        return False
    is_in_word = before.isalnum() and after.isalnum()
    return is_in_word or run.start() < document.body.start or span_at(document.verbatim, run.start()) is not None


def _describe(run: str) -> str:
    spelt = "".join(chr(ord(tag) - _FIRST_TAG) for tag in run if " " <= chr(max(ord(tag) - _FIRST_TAG, 0)) <= "~")
    if spelt.strip():
        return f"Invisible tag characters spell {quoted(spelt)}, which the model reads and a reviewer does not see."
    character = f"U+{ord(run[0]):04X} ({name(run[0], 'unassigned').lower()})"
    if _DIRECTION.match(run):
        return f"{character} shows the text in another order than the model reads it."
    return f"{character} is invisible, so the text is not what it appears to be."
