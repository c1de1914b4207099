"""`envelope` names none of the standard envelopes.

The skill's input and output then go unchecked. The envelopes are `query`, `message` and `call`.

## Bad

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
envelope: querry
---
```

## Good

```markdown skills/main.md
---
name: tide-advisor
description: Advises when a causeway is safe to cross.
envelope: query
---
```
"""

from skill_lint.api import Problem, Problems, Repository, did_you_mean, quoted, repository_rule
from skill_lint.toolkit import listed


@repository_rule("schemas/unknown-envelope", "error")
def check(repository: Repository) -> Problems:
    known = repository.schemas.envelopes
    for member in repository.schemas.members:
        written = member.fields.get("envelope")
        if written and written.node.string and written.node.string not in known:
            advice = did_you_mean(written.node.raw, known)
            # Outside a harness, the key may mean something else.
            if advice or repository.harness_of(written.path):
                yield Problem(
                    f"{quoted(written.node.raw)} is not a standard envelope, so the skill has no schemas.",
                    written.span,
                    advice or f"Use {listed(map(quoted, known), 'or')}.",
                    written.path,
                )
