"""A command has no description.

Claude Code shows the file's first line in its place, the model has nothing else to pick the command by, and
`claude plugin validate` warns of it. A command loads with no frontmatter, so it is a warning only in a plugin, beside a
command that has a description. Otherwise it is info, and so is a description that is left empty on purpose.

## Setup

```json .claude-plugin/plugin.json
{"name": "sailing"}
```

```markdown commands/tides.md
---
description: Reads the tide table.
---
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
    commands = [path for path, role in repository.layout.roles.items() if role is Role.COMMAND and _is_typed(path)]
    headers = {path: repository.fact(HEADER, path) for path in commands}
    described = {paths.parent(path) for path, header in headers.items() if header.root.text("description")}
    for path, (root, is_sound) in headers.items():
        # Damaged frontmatter has its own rules.
        if root.text("description") or (not is_sound and repository.source(path).text.lstrip("\ufeff")[:3] == "---"):
            continue
        is_shipped = repository.plugin_of(path) is not None and project_of(path) is None
        is_a_fault = paths.parent(path) in described and not root.key("description")
        is_a_fault = is_a_fault and (is_shipped or repository.settings.for_path(path).strict)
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
