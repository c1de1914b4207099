r"""The text contains a control character.

It is usually the remains of an escape: a script wrote `\a` or `\b`, and a letter of a word or path is gone.
Strict YAML loaders also refuse frontmatter that holds one. Tabs, line endings and a form feed on a line of its
own are fine.

## Bad

```markdown skills/knots/SKILL.md escaped
---
name: knots
description: Picks a knot for a job.
---

Read \x07ssets/knots.json.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read assets/knots.json.
```
"""

from skill_lint.api import ENTRY_ROLES, Document, MarkdownFile, Problem, Problems, Span, file_rule, pattern
from skill_lint.toolkit import span_at
from skill_lint_rules._hosts import of_bad_syntax
from skill_lint_rules.file._characters import how_many_more, others
from skill_lint_rules.file._mojibake import misreadings

_CONTROL = pattern(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_LONE_RETURN = pattern(r"\r(?![\r\n]|\Z)")
_ESCAPES = {"\a": "a", "\b": "b", "\v": "v", "\f": "f", "\r": "r", "\0": "0"}


@file_rule("file/control-character", "warning")
def check(file: MarkdownFile) -> Problems:
    document, text = file.document, file.document.text
    offsets = [found.start() for found in _CONTROL.finditer(text)] if _CONTROL.search(document.source.unusual) else []
    if "\r" in text and text.count("\r") > text.count("\r\n") and text.count("\n") > 1:
        offsets += [found.start() for found in _LONE_RETURN.finditer(text)]
    if not offsets:
        return
    garbled = [each.span for each in misreadings(document.source)]
    spans = [Span(at, at + 1) for at in sorted(offsets) if not span_at(garbled, at) and not _is_meant(document, at)]
    if not spans:
        return
    character, start = text[spans[0].start], spans[0].start
    advice = "Replace it with the character that was meant, or remove it."
    if letter := _ESCAPES.get(character):
        advice = f"A script probably took `{letter}` after a backslash or a backtick for an escape. Put them back."
    is_fatal = file.role in ENTRY_ROLES and start < document.body.start and character not in "\r\x85"
    consequence = "makes strict YAML loaders refuse the frontmatter" if is_fatal else "stands where text should be"
    message = f"The control character U+{ord(character):04X} {consequence}." + how_many_more(spans)
    yield Problem(
        message,
        spans[0],
        advice,
        related=others(spans),
        severity="error" if is_fatal and not of_bad_syntax(file) else None,
    )


def _is_meant(document: Document, offset: int) -> bool:
    """A page break, or the colours of terminal output in a code sample."""
    text = document.text
    if text[offset] == "\f":
        return offset >= document.body.start and text[offset + 1 : offset + 2] in "\r\n" and text[offset - 1] == "\n"
    return text.startswith("\x1b[", offset) and span_at(document.verbatim, offset) is not None
