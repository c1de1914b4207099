"""A key occurs twice in one object of a registry.

JSON readers silently keep the last value, and most YAML readers reject the file. A JSON key that is repeated with the
same value does no harm yet, so it is a warning. So is any repeat in a manifest or a marketplace that its host loads,
but Codex refuses a repeat of a key that it knows. An exact repeat is removed by the fix.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.0.0", "version": "1.0.0"}
```

## Good

```json .claude-plugin/plugin.json
{"name": "sailing", "version": "1.0.0"}
```
"""

from skill_lint.api import Problems
from skill_lint.kinds.checks import basic_problems
from skill_lint.kinds.table import reported_by
from skill_lint.model.registries.plugins import family_of
from skill_lint.rulebook.rule import source_rule
from skill_lint.rulebook.subjects import TaggedFile
from skill_lint_rules.registry._files import keyed_maps

_ID = "registry/duplicate-key"


@source_rule(_ID, "error", files=reported_by(_ID), sees_faults=True, fixable="safe")
def check(file: TaggedFile) -> Problems:
    family, root = family_of(file.source.path), file.data.root
    problems = list(basic_problems(file.parsed, file.tag, _ID))
    if not problems or not root or family not in ("claude", "codex", "gemini"):
        return problems
    maps = keyed_maps(root, f"codex-{'plugin' if file.tag == 'manifest' else file.tag}") if family == "codex" else ()
    refused = {key.span for node, known in maps for key, _ in node.pairs if key.raw in known}
    return [problem._replace(severity=None if problem.span in refused else "warning") for problem in problems]
