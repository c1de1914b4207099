"""A key has a value that its host does not know.

This covers `model`, `effort`, `context` and `shell`, and a subagent's `permissionMode`, `memory`, `isolation` and
`color`. The setting does not do what was meant. A full model id is accepted, but not `sonnet-4.5` or
`claude-sonnet-4.5`. An unknown colour is info. So are the model of a file that is not meant for Claude Code, and a
value that holds anyway, as in `memory: none` or `context: main`. Add newer values under `values` or `subagent-values`
of the host in the settings.

## Bad

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
effort: hihg
---
```

## Good

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
effort: high
---
```
"""

from skill_lint.api import MarkdownFile, Problems, Role, file_rule
from skill_lint_rules.hosts._report import HOSTED_ROLES, as_problems, is_for_claude_code, obstacles_of

_DEFAULTS = {("memory", "none"), ("isolation", "none"), ("context", "none"), ("context", "main")}


@file_rule("hosts/invalid-value", "warning", roles=HOSTED_ROLES)
def check(file: MarkdownFile) -> Problems:
    obstacles, frontmatter = obstacles_of(file, ("value",)), file.document.frontmatter
    is_read = "claude-code" in file.hosts or (
        file.role is not Role.SKILL and is_for_claude_code(file.document.path, file.role, file.settings)
    )
    keys = ("color",) if is_read else ("color", "model")
    pairs = frontmatter.root.pairs if frontmatter and obstacles else ()
    minor = [node.span for key, node in pairs if key.raw in keys or (key.raw, node.raw) in _DEFAULTS]
    for problem in as_problems(obstacles, file.settings, file.hosts):
        # Only a host that has the key judges its value, so this is no matter of portability.
        yield problem._replace(severity="info" if problem.span in minor else None)
