r"""The file holds the markers of an unresolved merge.

The agent reads both versions as instructions, and markers in the frontmatter make it invalid.
Markers in a fenced code block count as a sample.

## Bad

```markdown skills/knots/SKILL.md escaped
---
name: knots
description: Picks a knot for a job.
---

\x3c<<<<<< HEAD
Use a bowline.
\x3d======
Use a hitch.
\x3e>>>>>> topic
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Use a bowline.
```
"""

from skill_lint.api import (
    MarkdownFile,
    Problem,
    Problems,
    file_rule,
    quoted,
)
from skill_lint_rules._damage import conflicts


@file_rule("file/merge-conflict", "error")
def check(file: MarkdownFile) -> Problems:
    for marker in conflicts(file.document):
        message = f"{quoted(file.document.source.slice(marker))} is left over from a merge that was not resolved."
        yield Problem(message, marker, "Keep the right version, and delete the other one and the markers.")
