"""A command has no description.

Claude Code shows the file's first line in its place, and the model has nothing else to pick the command by. In a plugin
it is a warning, as it is for `claude plugin validate`. A project's own command needs no frontmatter, so there it is
info, and so is a description that is left empty on purpose.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

## Bad

```markdown commands/course.md
# Course
```

## Good

```markdown commands/course.md
---
description: Lays a course.
---
# Course
```
"""

from skill_lint.api import Problem, Problems, Repository, Role, repository_rule
from skill_lint.toolkit import HEADER, paths, project_of
from skill_lint_rules._audience import is_sample


@repository_rule("frontmatter/undescribed-command", "warning", facts=(HEADER,))
def check(repository: Repository) -> Problems:
    for path in filter(_is_typed, repository.files((Role.COMMAND,))):
        root, is_sound = repository.fact(HEADER, path)
        # Damaged frontmatter has its own rules.
        if root.text("description") or (not is_sound and repository.source(path).text.lstrip("\ufeff")[:3] == "---"):
            continue
        is_shipped = repository.plugin_of(path) is not None and project_of(path) is None
        is_a_fault = (is_shipped and not root.key("description")) or repository.settings.for_path(path).strict
        yield Problem(
            "The command has no `description`, so its first line is shown in its place"
            + (", and `claude plugin validate` warns of it." if is_shipped else "."),
            repository.source(path).line(1),
            "Give it a `description:` between two `---` lines at the top.",
            path,
            severity=None if is_a_fault else "info",
        )


def _is_typed(path: str) -> bool:
    """A file such as `_shared.md` or `AGENTS.md` is there to be read."""
    return paths.stem(path)[:1].isalnum() and not paths.stem(path).isupper() and not is_sample(path, None)
