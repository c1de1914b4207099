"""A link leads to a file that was never added to git.

The link works on this machine, and is dead in CI and in every clone. Only links in files that git tracks are
checked, so a skill that is still wholly new is left in peace. In a commit hook this is an error, because the
commit would carry the broken link.

In the examples, only the files marked `untracked` are not in git.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---

Read [the hitches](references/hitches.md).
```

## Bad

```markdown skills/knots/references/hitches.md untracked
# Hitches
```

## Good

```markdown skills/knots/references/hitches.md
# Hitches
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted
from skill_lint.toolkit import folder_rule, paths
from skill_lint_rules.links._links import LINKS, followed_links
from skill_lint_rules.links._mentions import MENTIONS, followed_mentions


@folder_rule("links/untracked-file", "warning", facts=(LINKS, MENTIONS))
def check(repository: Repository) -> Problems:
    tracked, listing = repository.workspace.tracked, repository.listing
    if tracked is None:
        return
    linked = [(path, link.span, target.path) for path, link, target, _ in repository.derived_here(followed_links)]
    named = [
        (path, mention.span, target.path)
        for path, mention, target in repository.derived_here(followed_mentions)
        if mention.use not in ("argument", "elsewhere") and target.status == "file"
    ]
    for path, span, target in (*linked, *named):
        if path not in tracked or target in tracked or paths.enclosing(target, tracked) is not None:
            continue
        if target in listing.files:
            advice = f"Run {quoted('git add ' + target, 200)}."
            message = f"{quoted(target)} was never added to git, so it is missing in CI and in every clone."
            yield Problem(message, span, advice, path, severity="error" if repository.workspace.is_in_hook else None)
        elif target in listing.opaque and "." in paths.name(target):
            advice = "Take it out of .gitignore and add it, or remove the link."
            yield Problem(
                f"Git ignores {quoted(target)}, so it is missing in CI and in every clone.", span, advice, path
            )
