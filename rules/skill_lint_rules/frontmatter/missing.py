"""The file has no frontmatter.

Hosts pick a skill by the `name` and `description` between two `---` lines at the very top, and most drop a skill
without them. It is a warning where only Claude Code reads the skill, since that takes the first paragraph. A Claude
Code command needs none, and a subagent without any is a warning: a project skips it, and a plugin loads it with no
description. It is info for a subagent that is only read by its path, as a prompt, and for a template, which opens with
a comment and has `{{SLOTS}}` for a program to fill. It is also info for a `SKILL.md` that lies where no host looks,
apart from the skills that the repository offers.

## Bad

```markdown skills/knots/SKILL.md
# Knots
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```
"""

from skill_lint.api import SKILL_ROLES, MarkdownFile, Problem, Problems, Role, Span, file_rule, pattern, quoted
from skill_lint_rules._damage import hides_frontmatter
from skill_lint_rules._hosts import KEYS, SYNTAX, by_effect, effect_of
from skill_lint_rules.frontmatter._fields import may_be_read_by_subagents

_WRONG_OPENING = pattern(
    r"\s*+([-–—+=_]{2,}+[^\r\n]*|[–—]|```(?:ya?ml|markdown|md)?)[\r\n]+(?:---\s+)?(?:name|description)\b"
)
_SLOT = pattern(r"\{\{[A-Z][A-Z_]*+\}\}")
_BARE_KEYS = pattern(r"\s*+((?:name|description):)")


@file_rule("frontmatter/missing", "error", roles=SKILL_ROLES | {Role.SUBAGENT})
def check(file: MarkdownFile) -> Problems:
    document, source = file.document, file.document.source
    if document.frontmatter or hides_frontmatter(document):
        return
    effect = effect_of(file, (*SYNTAX, *KEYS))
    if file.role is Role.SKILL and effect.verdict == "loads":
        return  # Each host finds the keys behind a delimiter that is not quite right.
    if wrong := _WRONG_OPENING.match(source.text, source.start):
        message = f"The frontmatter opens with {quoted(wrong[1])}, not `---`, so hosts do not see it."
        yield Problem(message, Span(*wrong.span(1)), "Put exactly `---` on the lines before and after the keys.")
    elif bare := _BARE_KEYS.match(source.text, source.start):
        message = "No `---` line stands above the keys, so hosts do not see them as frontmatter."
        yield Problem(message, Span(*bare.span(1)), "Put `---` on the lines before and after the keys.")
    elif source.text.startswith("<!--", source.start) and _SLOT.search(source.text) and not file.settings.strict:
        message = "The template has no frontmatter, so whatever fills it in must give the name and description."
        yield Problem(message, source.line(1), "If hosts read the file as it is, add frontmatter.", severity="info")
    else:
        severity = by_effect(file, effect) if file.role is Role.SKILL else None
        if file.role is Role.SUBAGENT:
            severity = "info" if may_be_read_by_subagents(document.path) else "warning"
        yield Problem(
            "The file has no frontmatter, so there is no name or description to pick it by.",
            source.line(1),
            "Start the file with `name:` and `description:` between two `---` lines.",
            severity=severity,
        )
