"""An `agent_module` names a Python module or class that is not in the repository.

The harness fails when it imports the agent. The dotted path may start inside the repository's package and
may end in a class. It is looked for in the files and never imported. A class that its module never mentions
is a warning, since it may be made at run time.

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

```python src/crossing/agents/tides.py
class TideAgent: ...
```

## Bad

```yaml skill-registry.yaml
skills:
  - {name: sub-tides, agent_module: agents.tide.TideAgent}
```

## Good

```yaml skill-registry.yaml
skills:
  - {name: sub-tides, agent_module: agents.tides.TideAgent}
```
"""

from skill_lint.api import Located, Problem, Problems, Repository, pattern, quoted, repository_rule
from skill_lint.toolkit import NearNames, paths
from skill_lint_rules.registry._code import words_in
from skill_lint_rules.registry._entries import declared

_DOTTED = pattern(r"\w+(?:\.\w+)*+(?::\w+)?")


@repository_rule("registry/missing-module", "error")
def check(repository: Repository) -> Problems:
    known: dict[str, tuple[dict[str, list[str]], NearNames]] = {}
    for base, field in declared(repository, "agent_module"):
        written = field.node.string
        if not written or repository.listing.is_file(paths.join(base, written)):
            continue
        if base not in known:
            modules = _modules(repository, base)
            known[base] = modules, NearNames(modules)
        yield from _check(repository, field, *known[base])


def _modules(repository: Repository, base: str) -> dict[str, list[str]]:
    """The files of code, under every ending of their dotted paths."""
    modules: dict[str, list[str]] = {}
    for path in repository.listing.files_below(base):
        if path.endswith((".py", ".ts", ".js")):
            parts = path.rpartition(".")[0].removesuffix("/__init__").split("/")
            for start in range(len(parts)):
                modules.setdefault(".".join(parts[start:]), []).append(path)
    return modules


def _check(repository: Repository, field: Located, modules: dict[str, list[str]], near: NearNames) -> Problems:
    written = field.node.raw
    dotted = written.replace(":", ".")
    if dotted in modules:
        return
    module, _, name = dotted.rpartition(".")
    is_class = name[:1].isupper() or ":" in written
    files = modules.get(module, []) if _DOTTED.fullmatch(written) else []
    if name in words_in(repository, files):
        return
    if files and is_class:
        # A module that is empty or re-exports everything does not show what it holds.
        if all((text := repository.source(path).text).strip() and "import *" not in text for path in files):
            message = f"{quoted(files[0])} does not define {quoted(name)}, so the agent cannot be imported."
            yield Problem(message, field.span, "Correct the name of the class.", field.path, severity="warning")
        return
    missing = module if is_class and module else dotted
    match = near.nearest(missing)
    yield Problem(
        f"The module {quoted(missing)} is not in the repository, so the agent cannot be imported.",
        field.span,
        f"Did you mean {quoted(match)}?" if match else "Add the module, or correct the dotted path.",
        field.path,
    )
