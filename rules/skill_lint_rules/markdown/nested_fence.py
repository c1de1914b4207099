"""A code block holds another one with a fence of the same length.

The inner block's fence ends the outer block. The rest of the sample then reads as instructions, and the
outer closer opens a new block that swallows real ones. A longer outer fence keeps them apart.

## Bad

````markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```markdown
Run:

```bash
tie --bowline
```
```

Fill in the template.
````

## Good

`````markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
````markdown
Run:

```bash
tie --bowline
```
````

Fill in the template.
`````
"""

from skill_lint.api import MarkdownFile, Problem, Problems, Related, file_rule
from skill_lint_rules._fences import troubles


@file_rule("markdown/nested-fence", "warning")
def check(file: MarkdownFile) -> Problems:
    source = file.document.source
    for kind, fence, inner, _ in troubles(file.document):
        if kind == "nested" and inner:
            marker = source.slice(fence.marker)
            yield Problem(
                f"The block inside this one ends it early, on line {source.line_of(fence.span.end - 1)}, "
                "so sample text and instructions change places.",
                fence.marker,
                f"Open and close the outer block with a longer fence, such as {marker}{marker[0]}.",
                related=(Related("The inner block opens here.", inner),),
            )
