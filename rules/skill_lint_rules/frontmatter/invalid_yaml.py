"""The frontmatter is not valid YAML.

Some hosts drop the skill, and Claude Code may load it with no description to match on. The usual cause is a
colon and a space in an unquoted description. It is a warning if every target mends the fault as it reads, and in a
command or a subagent if Claude Code does. The slots of a template are info.

One fix mends every broken value of the file, so that each reads back as the text that was written. It is unsafe
where a part of a value might be a comment or a stray key, or where a quote was never closed.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot. Use when: tying rope.
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: "Picks a knot. Use when: tying rope."
---
```
"""

from skill_lint.api import (
    ENTRY_ROLES,
    SKILL_ROLES,
    Fix,
    MarkdownFile,
    Problem,
    Problems,
    Related,
    Severity,
    Source,
    Span,
    file_rule,
    safe_fix,
    unsafe_fix,
)
from skill_lint.toolkit import READERS, Frontmatter, is_template_skill
from skill_lint_rules._hosts import KEYS, SYNTAX, effect_of, of_bad_syntax
from skill_lint_rules.frontmatter._diagnosis import Diagnosis, diagnose
from skill_lint_rules.frontmatter._fields import fields_of, frontmatter_of


@file_rule("frontmatter/invalid-yaml", "error", roles=ENTRY_ROLES, fixable="both")
def check(file: MarkdownFile) -> Problems:
    frontmatter, source = frontmatter_of(file.document), file.document.source
    if not frontmatter or not (fault := frontmatter.fault) or not frontmatter.is_closed:
        return
    known = frozenset(fields_of(file.role))
    found = [each for key, value in frontmatter.broken if (each := diagnose(source, key, value, known))]
    start = min(fault.span.start, max(frontmatter.content.end - 1, 0))
    advice = "Write one `key: value` on each line, indent with spaces, and quote values that hold punctuation."
    first, *rest = found or [Diagnosis(" ".join(fault.reason.split())[:200], Span(start, start + 1), advice)]
    consequence, severity = _consequence(file)
    are_slots = bool(frontmatter.broken) and all(
        source.text.startswith(("[", "{"), value.span.start) for _, value in frontmatter.broken
    )
    if are_slots and is_template_skill(file.document.path):
        severity = "info"
    yield Problem(
        f"The frontmatter is not valid YAML: {first.cause}. {consequence}.",
        first.span,
        first.help,
        related=tuple(Related(f"Also, {each.cause}.", each.span) for each in rest),
        fix=_fix(source, frontmatter, found),
        severity=severity,
    )


def _consequence(file: MarkdownFile) -> tuple[str, Severity | None]:
    if file.role not in SKILL_ROLES:
        if any(root.pairs for root in READERS["claude-code"](file.document.text)):
            return (
                "Claude Code mends it as it reads, but every tool that parses the file as YAML fails on it",
                "warning",
            )
        return "Claude Code cannot read any of it", None
    clause = effect_of(file, (*SYNTAX, *KEYS)).clause.removeprefix(", so ").removeprefix(". ")
    return clause[:1].upper() + clause[1:] or "Strict loaders cannot read any of it", of_bad_syntax(file)


def _fix(source: Source, frontmatter: Frontmatter, found: list[Diagnosis]) -> Fix | None:
    """Offered only if the result is valid and has the same keys."""
    edits = [edit for each in found for edit in each.edits]
    after = frontmatter.reread(source.text, [(edit.span, edit.text) for edit in edits]) if edits else None
    if not after or [key.raw for key, _ in after.pairs] != [key.raw for key, _ in frontmatter.root.pairs]:
        return None
    make = safe_fix if all(each.is_certain for each in found) else unsafe_fix
    return make("Make YAML read the value as written" if len(found) == 1 else "Quote the broken values", *edits)
