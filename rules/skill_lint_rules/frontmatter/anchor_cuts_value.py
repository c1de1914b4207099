"""An `&` silently cuts off the first word of a description or a hint.

In an unquoted value, a first word that starts with `&` is a YAML anchor. Nothing fails, but the host never sees that
word. An anchor that an alias such as `*name` uses is left alone. The fix is unsafe, because the anchor may be real.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: &co knots, as the shop ties them.
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: "&co knots, as the shop ties them."
---
```
"""

from skill_lint.api import ENTRY_ROLES, MarkdownFile, Problem, Problems, Span, file_rule, pattern, quoted, unsafe_fix
from skill_lint_rules.frontmatter._fields import PROSE_KEYS, frontmatter_of
from skill_lint_rules.frontmatter._quoting import quote

_ANCHOR = pattern(r"[ \t]*+:\s++(&(\S++))[ \t]++[^\s#]")


@file_rule("frontmatter/anchor-cuts-value", "warning", roles=ENTRY_ROLES, fixable="unsafe")
def check(file: MarkdownFile) -> Problems:
    frontmatter, source = frontmatter_of(file.document), file.document.source
    if not frontmatter:
        return
    for key, value in frontmatter.root.pairs:
        anchor = key.raw in PROSE_KEYS and value.style == "plain" and _ANCHOR.match(source.text, key.span.end)
        if anchor and f"*{anchor[2]}" not in source.slice(frontmatter.content):
            yield Problem(
                f"YAML takes {quoted(anchor[1], 50)} for an anchor, so it is cut from `{key.raw}`.",
                Span(*anchor.span(1)),
                "Put the whole value in quotes.",
                fix=unsafe_fix("Quote the whole value", *quote(source, Span(anchor.start(1), value.span.end))),
            )
