"""A reference link has no definition.

`[text][label]` is a link only if the file also has a line `[label]: target`. Without one, the reader gets
brackets and no address. Indexing such as `grid[0][1]`, citations such as `[1][2]` and template slots are left alone.

## Setup

```markdown skills/knots/references/hitches.md
# Hitches

## Clove hitch
```

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the hitches][hitches].
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the hitches][hitches].

[hitches]: references/hitches.md
```
"""

import re

from skill_lint.api import MarkdownFile, Problem, Problems, Span, did_you_mean, file_rule, pattern, quoted
from skill_lint.toolkit import span_at, word_pattern
from skill_lint_rules._fences import is_garbled

_REFERENCE = pattern(r"\[(?<![\w\]\\)]\[)(?P<text>[^\[\]\n]{1,200})\]\[(?P<label>[^\[\]\n^]{0,80})\](?![\[(])")
_LABEL = pattern(r"[a-z][a-z0-9_./-]+|\d{1,3}")
_AS_CODE = pattern(r"`\[([^\[\]\n]{1,80})\]")
_ITEM = pattern(r"\n *[-*] \Z")
_WORDS = pattern(r"[^\W\d]{2}")
_INVITATION = word_pattern(r"(?i)(?:\b<mentions.before-link>|[—–])\s+$")


@file_rule("links/undefined-reference", "warning")
def check(file: MarkdownFile) -> Problems:
    document = file.document
    if "][" not in document.text:
        return
    labels = [link.label for link in document.links if link.kind == "definition"]
    explained = set(_AS_CODE.findall(document.text))
    for found in _REFERENCE.finditer(document.text, document.body.start):
        is_markup = any(span_at(s, found.start()) for s in (document.verbatim, document.html, document.reference_links))
        if (
            not is_markup
            and (found["label"] or found["text"]) not in explained
            and _is_meant_as_link(found, has_definitions=bool(labels))
            and not is_garbled(document, found.start())
        ):
            label = found["label"] or found["text"]
            yield Problem(
                f"The label {quoted(label)} is not defined, so this is plain text and not a link.",
                Span(*found.span()),
                did_you_mean(label, labels[:200]) or f"Add a line {quoted(f'[{label}]: TARGET')}.",
            )


def _is_meant_as_link(found: re.Match[str], *, has_definitions: bool) -> bool:
    text, label = found["text"], found["label"]
    if not _WORDS.search(text) or "-" in (text[1:2], label[1:2]):
        return False
    if has_definitions:
        return True
    is_invited = _INVITATION.search(found.string[max(found.start() - 12, 0) : found.start()]) is not None
    ends_line = found.string[found.end() : found.end() + 1] in "\r\n"
    is_item = ends_line and _ITEM.search(found.string, max(found.start() - 8, 0), found.start()) is not None
    return (is_invited or is_item or " " in text) and (bool(_LABEL.fullmatch(label)) if label else is_invited)
