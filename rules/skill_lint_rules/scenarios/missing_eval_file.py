"""An eval lists an input file that does not exist.

The eval cannot run. Paths in `files` start at the skill's folder or at one above it, such as the plugin's or the
repository's root, not at `evals/`.

## Setup

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

```markdown skills/tides/evals/week.md
Low tide is at 10:40.
```

## Bad

```json skills/tides/evals/evals.json
{
  "skill_name": "tides",
  "evals": [
    {"id": 1, "prompt": "When is low tide?", "expected_output": "A time.", "files": ["week.md"]}
  ]
}
```

## Good

```json skills/tides/evals/evals.json
{
  "skill_name": "tides",
  "evals": [
    {"id": 1, "prompt": "When is low tide?", "expected_output": "A time.", "files": ["evals/week.md"]}
  ]
}
```
"""

from collections.abc import Iterator

from skill_lint.api import Node, Problem, Problems, Repository, did_you_mean, pattern, quoted, repository_rule
from skill_lint.toolkit import NearNames, paths

_LISTS_FILES = pattern(r'"files"\s{0,40}:\s{0,40}\[\s{0,200}"')
_NOT_A_PATH = pattern(r"://|[*?{<$]|\A[/~]")


@repository_rule("scenarios/missing-eval-file", "error")
def check(repository: Repository) -> Problems:
    listing = repository.listing
    for path, folder in repository.bundled("evals/evals.json").items():
        near: NearNames | None = None
        for item in _listed(repository, path):
            if listing.status(paths.join(folder, item.raw)) != "missing" or any(
                listing.status(paths.join(base, item.raw)) in ("file", "folder") for base in paths.ancestors(folder)
            ):
                continue
            if listing.status(paths.join(folder, f"evals/{item.raw}")) in ("file", "folder"):
                advice = f"Write {quoted(paths.join('evals', item.raw))}: paths start at the skill's folder."
            else:
                if near is None:
                    near = NearNames(paths.relative(other, folder) for other in listing.files_below(paths.parent(path)))
                advice = did_you_mean(item.raw, near.shortlist(item.raw)) or "Add the file, or correct the path."
            yield Problem(
                f"The file {quoted(item.raw)} does not exist, so the eval cannot run.", item.span, advice, path
            )


def _listed(repository: Repository, path: str) -> Iterator[Node]:
    root = repository.data(path).root if _LISTS_FILES.search(repository.source(path).text) else None
    cases = root.get("evals") if root else None
    for files in filter(None, (case.get("files") for case in cases.items)) if cases else ():
        yield from (item for item in files.items if item.string and not _NOT_A_PATH.search(item.raw))
