"""An `output_template` or `prompt_template` names a file that does not exist.

The report or the prompt cannot be assembled. The path is looked for from the parent of `skills/`, from the
file that names it, and in the usual template folders. A value that is the template's own text, or a bare
label, is left alone.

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

```markdown references/tide-report.md
# Tide report
```

## Bad

```yaml skill-registry.yaml
skills:
  - {name: sub-tides, output_template: references/tides-report.md}
```

## Good

```yaml skill-registry.yaml
skills:
  - {name: sub-tides, output_template: references/tide-report.md}
```
"""

from skill_lint.api import Problem, Problems, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import TEMPLATE_HOMES, paths
from skill_lint_rules.registry._entries import declared
from skill_lint_rules.registry._paths import is_variable
from skill_lint_rules.registry._whereabouts import similar_path

_FILE = pattern(r"[^\s#]{1,300}\.[A-Za-z]\w{0,7}(?=#|\Z)")


@repository_rule("registry/missing-template", "error")
def check(repository: Repository) -> Problems:
    for key in ("output_template", "prompt_template"):
        for base, field in declared(repository, key):
            file = _FILE.match(field.node.raw)
            if not file or is_variable(file[0]):
                continue
            homes = (*(paths.join(base, folder) for folder in TEMPLATE_HOMES), paths.parent(field.path), "")
            places = [place for home in homes if not paths.leaves_root(place := paths.join(home, file[0]))]
            if all(repository.listing.status(place) == "missing" for place in places):
                match = similar_path(repository, places)
                yield Problem(
                    f"The template {quoted(file[0])} does not exist, "
                    f"so the {key.partition('_')[0]} cannot be assembled.",
                    field.span,
                    f"Did you mean {quoted(paths.relative(match, base))}?"
                    if match
                    else "Add the file, or correct the path.",
                    field.path,
                )
