"""A value is fine by the specification, but a host refuses it or cuts it.

Copilot and an upload to Claude need an ASCII name, and Copilot counts an emoji as two characters. Claude Code cuts
`description` plus `when_to_use` at 1,536 characters in its listing. Valid YAML that a host's parser refuses, and the
limits and types that the settings give a host, are reported here too.

## Setup

```toml skill-lint.toml
targets = ["copilot"]
```

## Bad

```markdown skills/nœuds/SKILL.md
---
name: nœuds
description: Picks a knot for a job.
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```
"""

from skill_lint.api import (
    MarkdownFile,
    Node,
    Problems,
    Role,
    file_rule,
)
from skill_lint.toolkit import CONTROL
from skill_lint_rules.frontmatter._fields import fields_of
from skill_lint_rules.frontmatter._names import form_fault
from skill_lint_rules.frontmatter.field_length import SKILL_LIMITS
from skill_lint_rules.hosts._report import (
    as_problems,
    obstacles_of,
)


@file_rule("hosts/rejected-value", "error", roles=(Role.SKILL,))
def check(file: MarkdownFile) -> Problems:
    obstacles = obstacles_of(file, ("name-alphabet", "length", "type", "listing", "padded-delimiter", "syntax"))
    frontmatter = file.document.frontmatter
    if obstacles and frontmatter and frontmatter.is_closed and not frontmatter.fault:
        reported = {key.raw for key, value in frontmatter.root.pairs if _is_reported(file, key.raw, value)}
        has_control = CONTROL.search(file.document.text, *frontmatter.content)  # file/control-character has it.
        own = (each for each in obstacles if each.key not in reported and not (each.cause == "syntax" and has_control))
        yield from as_problems(own, file.settings, file.hosts)


def _is_reported(file: MarkdownFile, key: str, value: Node) -> bool:
    """Whether a frontmatter rule already has this value."""
    field = fields_of(file.role).get(key)
    if value.kind == "null" or (value.kind == "string" and not value.raw.strip()):
        return key in ("name", "description")
    if field and value.kind not in field["types"]:
        return True
    if key in SKILL_LIMITS and 0 < file.settings.option(SKILL_LIMITS[key]) < len(value.raw):
        return True
    return key == "name" and form_fault(value.raw.strip()) is not None
