r"""The file is not encoded as UTF-8.

Hosts read skills as UTF-8. They drop a UTF-16 file, and either drop a file with stray bytes or lose those
characters. The fix is unsafe because the original encoding can only be guessed.

## Bad

```markdown skills/knots/SKILL.md escaped
---
name: knots
description: Picks a knot for a job.
---

Tie a n\x9cud.
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Tie a nœud.
```
"""

from skill_lint.api import (
    ALL_ROLES,
    Edit,
    Fix,
    Problem,
    Problems,
    Source,
    Span,
    pattern,
)
from skill_lint.kinds.table import reported_by
from skill_lint.rulebook.rule import source_rule
from skill_lint.rulebook.subjects import TaggedFile
from skill_lint_rules.file._characters import how_many_more, others

_ESCAPED_BYTES = pattern("[\udc80-\udcff]+")
_DECODED = pattern("[^\x00-\x7f\ufeff\udc80-\udcff]")
_PUNCTUATION = "‘’“”–—…•€°\xa0"
_LONGEST_WESTERN_RUN = 3
_HELP = "Save the file as UTF-8."


@source_rule("file/not-utf8", "error", roles=ALL_ROLES, files=reported_by("file/not-utf8"), fixable="unsafe")
def check(file: TaggedFile) -> Problems:
    source = file.source
    if source.encoding != "utf-8":
        name = source.encoding[:6].upper()
        edits = (Edit(Span(0, 1), ""),) if source.start else ()
        fix = Fix("unsafe", f"Convert from {name} to UTF-8", edits, to_utf8=True)
        yield Problem(f"The file is encoded as {name}, which hosts cannot read.", help=_HELP, fix=fix)
    elif source.text != source.exact:
        yield _stray_bytes(source)


def _stray_bytes(source: Source) -> Problem:
    runs = {Span(*run.span()): source.encode(run[0]) for run in _ESCAPED_BYTES.finditer(source.exact)}
    edits = [Edit(span, raw.decode("cp1252", "replace")) for span, raw in runs.items()]
    spans, guess = list(runs), "".join(edit.text for edit in edits)
    is_western = "\ufffd" not in guess and max(map(len, runs.values())) <= _LONGEST_WESTERN_RUN
    is_mixed = bool(_DECODED.search(source.exact))
    if is_mixed:
        # Amid good UTF-8, a stray byte may as well be half of a character.
        is_western = is_western and all(character.isalpha() or character in _PUNCTUATION for character in guess)
    byte = f"0x{runs[spans[0]][0]:02X}"
    if is_western:
        extent = "partly " if is_mixed else ""
        message = f"The file is {extent}Windows-1252, not UTF-8, so hosts cannot read byte {byte} as `{guess[0]}`."
    else:
        message = f"Byte {byte} is not UTF-8, so hosts garble the text or drop the file."
    return Problem(
        message + how_many_more(spans),
        spans[0],
        _HELP if is_western or not is_mixed else "Type the damaged character again.",
        related=others(spans),
        fix=Fix("unsafe", "Convert from Windows-1252 to UTF-8", tuple(edits), to_utf8=True) if is_western else None,
    )
