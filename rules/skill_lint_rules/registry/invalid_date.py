"""An entry's `created_at` or `updated_at` is not an ISO date, or they are the wrong way round.

Tools that sort or expire entries cannot read the date, and `03/04/2026` means different days in different
countries.

## Setup

```markdown skills/main.md
---
name: crossing
description: Plans a crossing.
---
```

```markdown skills/sub-tides.md
---
name: sub-tides
description: Reads the tide table.
---
```

## Bad

```yaml skill-registry.yaml
skills:
  - name: sub-tides
    metadata: {created_at: 03/04/2026}
```

## Good

```yaml skill-registry.yaml
skills:
  - name: sub-tides
    metadata: {created_at: 2026-04-03}
```
"""

from typing import TYPE_CHECKING

from skill_lint.api import Problem, Problems, Related, Repository, quoted, repository_rule
from skill_lint_rules.registry._entries import harness_entries

if TYPE_CHECKING:
    from datetime import date

_KEYS = ("metadata.created_at", "metadata.updated_at")


@repository_rule("registry/invalid-date", "warning")
def check(repository: Repository) -> Problems:
    for registry, entry in harness_entries(repository):
        fields = [entry.fields[key] for key in _KEYS if key in entry.fields and entry.fields[key].node.string]
        days = [_day(field.node.raw) for field in fields]
        for field, day in zip(fields, days, strict=True):
            if day is None:
                message = f"{quoted(field.node.raw)} is not an ISO 8601 date, so tools cannot read it."
                yield Problem(message, field.span, "Write a real day as `YYYY-MM-DD`.", registry.path)
        if len(days) == 2 and days[0] and days[1] and days[1] < days[0]:
            yield Problem(
                f"{quoted(entry.name)} was updated on {days[1]}, before it was created on {days[0]}.",
                fields[1].span,
                "Correct one of the dates.",
                registry.path,
                (Related("created", fields[0].span),),
            )


def _day(text: str) -> "date | None":
    from datetime import datetime

    try:
        return datetime.fromisoformat(text).date()
    except ValueError:
        return None
