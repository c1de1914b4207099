"""An example of an injected command is run when the skill or the command loads.

Claude Code runs a backticked command behind `!`, and a fence marked `!`, even inside a code block or a span of two
backticks. If the command fails or is not permitted, nothing loads. It counts as an example if it is a stand-in such
as `command`, is quoted as code, or stands in a sample of another skill's file. Reference files are never run.

## Bad

```markdown .claude/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

To add live data, write !`your command` on a line.
```

## Good

```markdown .claude/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Rope in stock: !`cat rope.txt`
```
"""

from collections.abc import Iterator

from skill_lint.api import Document, MarkdownFile, Problem, Problems, Related, Role, Span, file_rule, pattern, quoted
from skill_lint.toolkit import span_at, word_pattern
from skill_lint_rules._injected import BLOCK, INLINE
from skill_lint_rules.hosts._report import may_be_for_claude_code

# As Claude Code 2.1.358 finds them.
_STAND_IN = word_pattern(r"(?i)\W*+(?:(?:<injected.qualifiers>[ _-]?)*<injected.stand-ins>(?:[ _-]here)?\W*+)?")
_SAMPLE_OF_FILE = pattern(r"(?m)^[ \t]*+(?:description|allowed-tools|argument-hint):")


@file_rule("hosts/accidental-command", "warning", roles=(Role.SKILL, Role.COMMAND))
def check(file: MarkdownFile) -> Problems:
    text = file.document.text
    examples = list(_examples(file.document)) if ("!`" in text or "`!" in text) and may_be_for_claude_code(file) else []
    if examples:
        (command, span), *rest = examples
        yield Problem(
            f"Claude Code runs the example {quoted(command)} as a shell command each time that the {file.role} loads.",
            span,
            "Describe the syntax in words, or move the example to a reference file.",
            related=tuple(Related("This is run too.", other) for _, other in rest[:20]),
        )


def _examples(document: Document) -> Iterator[tuple[str, Span]]:
    text, fences = document.text, [fence.content for fence in document.fences]
    samples = [span for span in fences if _SAMPLE_OF_FILE.search(text, *span)]
    for found in INLINE.finditer(text, document.body.start):
        code = span_at(document.code_spans, found.start())
        if code and not text.startswith("``", code.start):
            continue
        if code or span_at(samples, found.start()) or _STAND_IN.fullmatch(found[1][:80]):
            yield found[1], Span(*found.span())
    for found in BLOCK.finditer(text, document.body.start):
        if span_at(fences, found.start()) or _STAND_IN.fullmatch(found[1][:80]):
            yield found[1], Span(found.start(), found.start(1))
