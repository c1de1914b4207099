"""The frontmatter is YAML that only some readers accept.

YAML requires every further line of a quoted value or a `[list]` to be indented, and a space before a comment.
libyaml and js-yaml 3 and 4 let both pass. npm's `yaml` and js-yaml 5 refuse the whole frontmatter, so tools that
are built on them drop the skill. A closing bracket under its key, which of these only js-yaml 5 refuses, is info.

The fix adds spaces and changes no value. There is none where the text may have been meant otherwise.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: "Picks a knot for a job.
Use when tying rope."
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: "Picks a knot for a job.
  Use when tying rope."
---
```
"""

from skill_lint.api import (
    ENTRY_ROLES,
    Edit,
    MarkdownFile,
    Problem,
    Problems,
    Related,
    Span,
    file_rule,
    pattern,
    quoted,
    safe_fix,
)
from skill_lint.toolkit import Lapse, yaml_lapses
from skill_lint_rules.frontmatter._fields import fields_of, frontmatter_of

_WORDING = {
    "unindented-line": ("{} goes on in a line that is not indented", "Indent the line further than its key."),
    "touching-comment": ("A `#` touches the value of {}", "Put a space before the comment."),
    "unindented-bracket": ("The bracket that closes {} is not indented", "Indent it further than its key."),
}
_KEY = pattern(r"([\w-]++):\s")


@file_rule("frontmatter/unportable-yaml", "warning", roles=ENTRY_ROLES, fixable="safe")
def check(file: MarkdownFile) -> Problems:
    frontmatter, source = frontmatter_of(file.document), file.document.source
    if not frontmatter or frontmatter.fault or not (lapses := yaml_lapses(source, frontmatter.root)):
        return
    first = min(lapses, key=lambda lapse: lapse.kind == "unindented-bracket")
    is_minor = first.kind == "unindented-bracket"
    cause, advice = _WORDING[first.kind]
    readers = "js-yaml 5" if is_minor else "JavaScript's `yaml` and js-yaml 5"
    edits = (Edit(Span(each.span.start, each.span.start), " " * _spaces(each)) for each in lapses)
    is_plain = not any(_is_in_doubt(file, lapse) for lapse in lapses)
    yield Problem(
        f"{cause.format(quoted(first.key))}, so {readers} cannot read any of the frontmatter.",
        first.span,
        advice if is_plain else f"{advice} If that is not what is meant, move the closing quote or bracket.",
        related=tuple(Related("also here", lapse.span) for lapse in lapses if lapse is not first),
        fix=safe_fix("Add the missing spaces", *edits) if is_plain else None,
        severity="info" if is_minor else None,
    )


def _spaces(lapse: Lapse) -> int:
    """One more than YAML needs, for the usual indent of two."""
    return lapse.missing + (lapse.kind != "touching-comment")


def _is_in_doubt(file: MarkdownFile, lapse: Lapse) -> bool:
    """A late quote may have swallowed a key, and `"Issue"#7` may be all text."""
    text = file.document.text
    if lapse.kind == "touching-comment":
        return not text[lapse.span.end : lapse.span.end + 1].isspace()
    key = _KEY.match(text, lapse.span.end - 1)
    return key is not None and key[1] in fields_of(file.role)
