"""A suppression comment hides nothing.

Once the finding is mended, its comment only stands ready to hide the next one. A comment for a rule
that did not run is left alone.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

<!-- skill-lint: disable-file file/byte-order-mark -->
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```
"""

from skill_lint.api import Problem, Problems, quoted
from skill_lint.toolkit import SuppressionReview, review_rule


@review_rule("config/unused-suppression", "warning")
def check(review: SuppressionReview) -> Problems:
    for path, suppression, used in review.suppressions:
        for name, span in suppression.selectors if suppression.covers else ():
            if name not in used and review.has_run(name, path):
                yield Problem(
                    f"Nothing is reported for {quoted(name)} here, so suppressing it could only hide a future defect.",
                    span,
                    "Remove the comment." if len(suppression.selectors) == 1 else "Remove it from the comment.",
                    path,
                )
