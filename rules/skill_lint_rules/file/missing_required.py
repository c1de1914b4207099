"""A file that the repository requires is missing.

The `required-files` setting lists such files, from the root or from a harness's folder. Without that setting,
the strict profile asks each harness for the eight-file contract: `CLAUDE.md`, `PROJECT-detail.md`,
`PROJECT-DEVELOPMENT-PHASE-TRACKING.md`, `README.md`, `SECOND-KNOWLEDGE-BRAIN.md`, `skills/main.md`,
`tools/knowledge_updater.py` and `tests/test-scenarios.md`.

## Setup

```toml skill-lint.toml
required-files = ["LICENSE"]
```

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

## Bad

```markdown README.md
# Knots
```

## Good

```text LICENSE
MIT
```
"""

from skill_lint.api import Problem, Problems, Repository, quoted, repository_rule
from skill_lint.toolkit import paths

_HARNESS_CONTRACT = (
    "CLAUDE.md",
    "PROJECT-detail.md",
    "PROJECT-DEVELOPMENT-PHASE-TRACKING.md",
    "README.md",
    "SECOND-KNOWLEDGE-BRAIN.md",
    "skills/main.md",
    "tools/knowledge_updater.py",
    "tests/test-scenarios.md",
)
_SETTING = "required-files"


@repository_rule("file/missing-required", "error")
def check(repository: Repository) -> Problems:
    written = repository.settings.required_files
    is_set = written is not None
    for folder, anchor in _owners(repository):
        if written is not None:
            required = written
        else:
            is_strict_harness = folder in repository.layout.harnesses and repository.settings.for_path(anchor).strict
            required = _HARNESS_CONTRACT if is_strict_harness else ()
        for name in required:
            places = [paths.join(folder, name), *([paths.join("", name)] if is_set else ())]
            if all(repository.listing.status(place) == "missing" for place in places):
                miscased = repository.listing.with_true_case(places[0])
                advice = f"Rename {quoted(miscased)}." if miscased else f"Add it, or set `{_SETTING}` without it."
                yield Problem(f"The required file {quoted(places[0])} is missing.", help=advice, path=anchor)


def _owners(repository: Repository) -> list[tuple[str, str]]:
    """Each folder that must have the files, and the file to report on, since a missing one has no place."""
    harnesses = [(folder, files[0]) for folder, files in repository.layout.harnesses.items() if files]
    candidates = (*filter(repository.listing.is_file, ["skill-lint.toml"]), *repository.skill_paths)
    anchor = next(filter(repository.is_reported, candidates), None)
    return harnesses or ([("", anchor)] if anchor else [])
