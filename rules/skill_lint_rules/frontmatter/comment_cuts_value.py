"""A `#` silently cuts off the end of a description or a hint.

In an unquoted value, a space and a `#` start a YAML comment. Nothing fails, but the host never sees the rest.
Quoting is safe for `#7` or `#channel`. After `# ` the rest may be a real comment, so that fix is unsafe.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Ties knot #7 of the handbook.
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: "Ties knot #7 of the handbook."
---
```
"""

from skill_lint.api import (
    ENTRY_ROLES,
    MarkdownFile,
    Problem,
    Problems,
    Role,
    Span,
    file_rule,
    pattern,
    quoted,
    safe_fix,
    unsafe_fix,
)
from skill_lint_rules._hosts import KEYS, effect_of
from skill_lint_rules.frontmatter._fields import PROSE_KEYS, frontmatter_of, is_cut_by_hash
from skill_lint_rules.frontmatter._quoting import quote

_COMMENT = pattern(r"([ \t]++)(#[^\r\n]*)")
_DIRECTIVE = pattern(r"(?i)#\s*(?:skill-lint|yamllint|noqa|prettier|cspell|nosec|pragma|codespell|todo\b|fixme\b)")
_SPACED = pattern(r"(?:\A|\s)#+(?:\s|\Z)")


@file_rule("frontmatter/comment-cuts-value", "warning", roles=ENTRY_ROLES, fixable="both")
def check(file: MarkdownFile) -> Problems:
    frontmatter, source = frontmatter_of(file.document), file.document.source
    for key, value in frontmatter.root.pairs if frontmatter else ():
        is_unquoted = value.style == "plain" or is_cut_by_hash(source, key, value)
        if key.raw not in PROSE_KEYS or not is_unquoted or value.span.start < key.span.end:
            continue
        comment = _COMMENT.match(source.text, value.span.end)
        if not comment or _DIRECTIVE.match(comment[2]):
            continue
        lost = Span(comment.start(2), comment.start(2) + len(comment[2].rstrip()))
        may_be_comment, is_all = bool(_SPACED.search(comment[2])), value.kind == "null" and not value.raw
        if is_all and _SPACED.match(comment[2]):
            continue
        # Two spaces, or the end of a sentence, before `# ` are how people set off a real comment.
        is_set_off = bool(_SPACED.match(comment[2])) and (len(comment[1]) > 1 or value.raw.endswith((".", "!", "?")))
        edits = quote(source, Span(lost.start if is_all else value.span.start, lost.end))
        is_fatal = value.kind != "string" and key.raw == "description"
        if file.role is Role.SKILL and value.kind != "string":
            is_fatal = effect_of(file, KEYS, key.raw).verdict == "dropped"
        yield Problem(
            f"YAML takes {quoted(source.slice(lost), 50)} for a comment, so it is cut from `{key.raw}`.",
            lost,
            "Put the whole value in quotes, or move a real comment to a line of its own.",
            fix=(unsafe_fix if may_be_comment else safe_fix)("Quote the whole value", *edits),
            severity="error" if is_fatal else "info" if is_set_off else None,
        )
