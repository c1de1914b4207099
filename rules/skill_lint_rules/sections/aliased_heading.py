"""A section goes by an alias where the exact name is required.

Aliases are accepted unless the profile is strict or `sections.allow-aliases` is false. The fix renames the
heading, keeps its numbering and suffix, and updates the file's own links to it. It is unsafe because the
anchor changes for links from elsewhere, and prose may mention the old name.

## Setup

```toml skill-lint.toml
profile = "strict"
```

## Bad

```markdown skills/main.md
---
name: knots
description: Picks a knot for a job.
---
## Purpose

You are a rigger.

## Workflow

1. Ask for the load.
2. Pick a knot.
```

## Good

```markdown skills/main.md
---
name: knots
description: Picks a knot for a job.
---
## Role & Persona

You are a rigger.

## Workflow

1. Ask for the load.
2. Pick a knot.
```
"""

from skill_lint.api import (
    SKILL_ROLES,
    Document,
    Edit,
    Fix,
    Heading,
    MarkdownFile,
    Problem,
    Problems,
    Span,
    file_rule,
    pattern,
    quoted,
    unsafe_fix,
)
from skill_lint_rules.sections._outline import outline
from skill_lint_rules.sections._wanted import allows_aliases, core, find, wanted

_NAME = pattern(r"\w(?:.*\w)?")
_PLAIN_NAME = pattern(r"[\w &-]+")


@file_rule("sections/aliased-heading", "error", roles=SKILL_ROLES, fixable="unsafe")
def check(file: MarkdownFile) -> Problems:
    if allows_aliases(file):
        return
    recommended = wanted(file, "recommended")
    matches = {name: match for name in (*wanted(file, "required"), *recommended) if (match := find(file, name))}
    for name, match in matches.items():
        if match.is_alias:
            heading = outline(file.document)[match.position].heading
            is_shared = sum(other.position == match.position for other in matches.values()) > 1
            yield Problem(
                f"{quoted(heading.text)} stands for the section {quoted(name)}, and aliases are not allowed.",
                heading.span,
                f"Rename it to {quoted(name)}.",
                fix=None if is_shared else _rename(file.document, heading, name),
                severity="info" if name in recommended and not file.settings.strict else None,
            )


def _rename(document: Document, heading: Heading, name: str) -> Fix | None:
    old = _NAME.search(core(heading.text))
    start = document.text.find(old[0], *heading.span) if old else -1
    if not old or start < 0:
        return None
    edits = [Edit(Span(start, start + len(old[0])), name)]
    links = [link for link in document.links if link.target.lower() == f"#{heading.anchor}"]
    if links:
        is_unique = sum(other.text == heading.text for other in document.headings) == 1
        if not (is_unique and _PLAIN_NAME.fullmatch(old[0] + name) and _slug(old[0]) in heading.anchor):
            return None
        anchor = heading.anchor.replace(_slug(old[0]), _slug(name), 1)
        edits += [Edit(link.span, f"#{anchor}") for link in links]
    return unsafe_fix(f"Rename the section to {quoted(name)}", *edits)


def _slug(plain_name: str) -> str:
    return plain_name.lower().replace("&", "").replace(" ", "-")
