"""A code fence is never closed.

Everything after it is read as code, up to the end of the file or the closer of a later block. The agent takes those
instructions for a sample, and their headings and links stop working. The only fix is for a closer that was given a
language; otherwise only the author knows where the block ends. A fence that only an HTML tag on the line above upsets
is info: it renders wrongly, but the agent reads the text as it was meant. So is one at the end that swallows no prose,
unless it is empty and has a language or ends a file of a harness. So is one whose quote or list item ends with a closer
that has a mark after it.

## Bad

````markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```bash
tie --bowline
```text

Check the knot before loading it.
````

## Good

````markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```bash
tie --bowline
```

Check the knot before loading it.
````
"""

from itertools import takewhile

from skill_lint.api import (
    ALL_ROLES,
    ENTRY_ROLES,
    HARNESS_ROLES,
    Edit,
    Fence,
    MarkdownFile,
    Problem,
    Problems,
    Related,
    Role,
    Severity,
    Source,
    Span,
    file_rule,
    pattern,
    quoted,
    unsafe_fix,
)
from skill_lint_rules._fences import looks_like_closer, troubles
from skill_lint_rules._nesting import MARKER_LINE, line_above

# After a blank line: a heading, an item, a row, bold text, or a sentence. Or a fence of another kind.
_PROSE = pattern(r"\n[ \t\r]*+\n(?:#{2,6} |[-*|] |\*\*|\d\. |[^\W_][^\n]{0,1000}[.。!?:]\r?(?:\n|\Z))|\n```|\n~~~")


@file_rule("markdown/unclosed-fence", "warning", roles=ALL_ROLES | {Role.PAGE}, fixable="unsafe")
def check(file: MarkdownFile) -> Problems:
    document = file.document
    source = document.source
    for kind, fence, inner, garbled, _ in troubles(document):
        if kind == "in-html" and inner:
            yield Problem(
                "The HTML above this fence hides it, so its closer is rendered as the start of a block.",
                inner,
                "Put a blank line between the tag and the fence.",
                severity="info",
            )
        if kind == "stray" and inner:
            yield Problem(
                f"This code fence pairs with the closer of the block on line {source.line_of(inner.start)}, "
                "so the text between them is read as code.",
                fence.marker,
                "Remove it, or close the block that it opens.",
                related=(Related("This was meant to open the next block.", inner),),
            )
        if kind != "unclosed":
            continue
        if inner and (edits := _labels_of_closers(source, fence)):
            label = edits[0].span
            yield Problem(
                f"This fence has the language {quoted(source.slice(label))}, so it does not close the block above.",
                label,
                "A closing fence takes no language.",
                related=(Related("The block opens here.", fence.marker),),
                fix=unsafe_fix("Remove the language", *edits),
            )
            continue
        advice = f"End the block with {source.slice(fence.marker)} on a line of its own."
        if not fence.info:
            advice += " If this was meant as a closer, add its opener or remove it."
        related = (Related("This was meant to open the next block.", inner),) if inner else ()
        fault = "is never closed"
        if inner and fence.is_closed and not source.slice(inner).strip("`~ \r\n"):
            # Among bare fences, one that is missing cannot be told from one too many.
            last = next(each for each in reversed(document.fences) if each.span.start < garbled.end)
            line = source.line_of(last.marker.start)
            fault, consequence = (
                f"is never closed, or the one on line {line} is too many",
                "code and text change places",
            )
            advice = f"Close this block, or remove the fence on line {line}."
            related = (Related("This one is left without a partner.", last.marker),)
        elif inner:
            consequence = f"the text down to line {source.line_of(inner.start)} is read as code"
        elif fence.depth:
            consequence = "the block breaks off where its list item or quote ends"
            advice = "Close the block, and indent all of its lines as far as the opening fence."
        elif not source.slice(fence.content).strip():
            consequence = "it opens an empty block that swallows whatever is added below"
            advice = "Remove it, or add the fence that it was meant to pair with."
        else:
            consequence = "the rest of the file is read as code"
        is_stray = looks_like_closer(source.text, fence) and bool(source.slice(fence.content).strip())
        if is_stray:
            fault = "looks like a closer, but no block is open"
            advice = "Add the opening fence above, or remove this one. If it does open a block, close that block."
        is_harmless = not inner and not fence.depth and not _PROSE.search(source.text, *fence.content)
        is_harmless = is_harmless and not (is_stray or fence.language in ("markdown", "md"))
        is_opener = (bool(fence.info) or file.role in HARNESS_ROLES) and not source.slice(fence.content).strip()
        # An empty block marks lost content if it has a language, or ends a harness's file, as its template does.
        is_harmless = is_harmless and not (is_opener and file.role in ENTRY_ROLES)
        is_harmless = is_harmless or (not inner and fence.depth > 0 and _ends_with_closer(source, fence))
        severity: Severity | None = "info" if is_harmless else None
        yield Problem(
            f"This code fence {fault}, so {consequence}.", fence.marker, advice, related=related, severity=severity
        )


def _ends_with_closer(source: Source, fence: Fence) -> bool:
    return source.slice(fence.content).rstrip().rstrip("\"'”」*_").endswith(source.slice(fence.marker))


def _is_labelled_closer(source: Source, fence: Fence, inner: Span) -> bool:
    """It clings to the code above and has a gap below, as no opener does."""
    has_label = source.slice(inner).strip("`~") != "" and fence.language not in ("markdown", "md")
    below = source.slice(source.line(source.line_of(inner.start) + 1))
    return has_label and not below.strip() and bool(line_above(source.text, inner.start))


def _labels_of_closers(source: Source, fence: Fence) -> list[Edit]:
    """One such slip comes with others, and the block swallows them all."""
    closers = list(MARKER_LINE.finditer(source.text, *fence.content))[::2]
    spans = (Span(line.end(2), line.start(3) + len(line[3].rstrip())) for line in closers)
    return [Edit(span, "") for span in takewhile(lambda span: _is_labelled_closer(source, fence, span), spans)]
