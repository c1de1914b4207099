"""A memory file imports a file that does not exist, so the agent goes without those instructions.

In `CLAUDE.md`, `AGENTS.md` and rule files, `@path` starts at the importing file, not at the project's root. Only what
starts with `./` or `../` or ends in a file's extension counts, so handles and package names are left alone. So are
code, comments, personal and ignored files, and paths outside the repository. In a template, an import of a file that
lies outside it is info and has no fix, since both may be copied to one place.

## Setup

```markdown .claude/skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

```markdown docs/rope.md
Coil it clockwise.
```

## Bad

```markdown .claude/CLAUDE.md
Follow @docs/rope.md when storing rope.
```

## Good

```markdown .claude/CLAUDE.md
Follow @../docs/rope.md when storing rope.
```
"""

from skill_lint.api import (
    Document,
    Edit,
    Fact,
    Problem,
    Problems,
    Repository,
    Role,
    Span,
    pattern,
    quoted,
    repository_rule,
    unsafe_fix,
)
from skill_lint.toolkit import folders, is_ignored, paths
from skill_lint_rules._audience import is_sample
from skill_lint_rules._moves import moved

_IMPORT = pattern(r"(?<!\S)@([\w.][\w./-]*+)(?![\\*{<$@(])")
_IS_PATH = pattern(r"^\.\.?/\.*\w|^\.\./\.\./|\.(?:mdc?|mdx|txt|json|ya?ml|toml)$|/[^/]*\.(?:py|tsx?|sh|rs|go|sql)$")


def _imports(document: Document) -> list[tuple[str, Span]]:
    found = ((each[1].rstrip("."), each.start(1)) for each in _IMPORT.finditer(document.prose))
    return [
        (written, Span(start, start + len(written)))
        for written, start in found
        if _IS_PATH.search(written) and ".local." not in written
    ]


IMPORTS = Fact("memory/imports", (Role.MEMORY,), _imports)


@repository_rule("memory/dead-import", "warning", facts=(IMPORTS,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    for path in repository.files((Role.MEMORY,)):
        folder = paths.parent(repository.listing.resolve(path))
        for written, span in repository.fact(IMPORTS, path):
            target = paths.join(folder, written)
            if repository.listing.status(target) != "missing" or is_ignored(repository, target):
                continue
            from_above = (paths.join(above, written) for above in paths.ancestors(folder))
            found = next(filter(repository.listing.is_file, from_above), None)
            found = found or moved(repository, target, path, written)
            is_copied = found is not None and _leaves_template(path, found)
            right = paths.relative(found, folder) if found and " " not in found and not is_copied else ""
            yield Problem(
                f"{quoted('@' + written)} leads nowhere from this file, so nothing is imported.",
                span,
                f"Write {quoted('@' + right)}." if right else "Correct the path, or put it in backticks.",
                path,
                fix=unsafe_fix(f"Import {quoted(right)}", Edit(span, right)) if right else None,
                severity="info" if is_copied else None,
            )


def _leaves_template(path: str, found: str) -> bool:
    left = (paths.name(folder) for folder in paths.ancestors(path) if not paths.is_within(found, folder))
    return any(is_sample(name, None) or folders.holds_samples(name.removesuffix("s")) for name in left)
