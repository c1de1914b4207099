"""The description only repeats the name.

The model chooses a skill by its description. One that adds nothing to the name never says when to use it, so the skill
is not picked. A skill that only the user may invoke is left alone.

## Bad

```markdown skills/tide-tables/SKILL.md
---
name: tide-tables
description: Tide Tables skill.
---
```

## Good

```markdown skills/tide-tables/SKILL.md
---
name: tide-tables
description: Reads tide tables. Use when planning a crossing.
---
```
"""

from skill_lint.api import MarkdownFile, Problem, Problems, Role, file_rule, pattern, quoted
from skill_lint.toolkit import is_manual, paths, word_set

_WORD = pattern(r"[^\W_]+")


@file_rule("frontmatter/description-repeats-name", "warning", roles=(Role.SKILL, Role.SUBAGENT))
def check(file: MarkdownFile) -> Problems:
    header = file.document.frontmatter
    description = header.root.get("description") if header and not header.fault else None
    if not (header and description and description.string) or is_manual(header.root) or header.root.get("when_to_use"):
        return
    name = header.root.text("name") or paths.name(paths.parent(file.document.path))
    own, words = set(_WORD.findall(name.lower())), set(_WORD.findall(description.raw[:200].lower()))
    if own and own <= words <= own | word_set("descriptions.filler"):
        yield Problem(
            f"The description {quoted(description.raw)} only repeats the name, so it never says when to pick it.",
            description.span,
            "Say what it does, and when to use it.",
        )
