"""An eval lists an input file that does not exist.

The eval cannot run. Paths in `files` start at the skill's folder or at one above it, such as the plugin's or the
repository's root. One that starts at `evals/` is info: a runner of your own may find it, though the format's does
not. So is a file where nothing shows that the evals ship their inputs, which is taken for an imagined user's.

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
    {"id": 1, "prompt": "When is low tide?", "expected_output": "A time.", "files": ["evals/weeks.md"]}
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
_INPUTS = ("evals", "files", "fixtures")
_ADD = "Add the file, or correct the path."


@repository_rule("scenarios/missing-eval-file", "error")
def check(repository: Repository) -> Problems:
    listing = repository.listing
    for path, folder in repository.bundled("evals/evals.json").items():
        near: NearNames | None = None
        items = list(_listed(repository, path))
        missing = [item for item in items if _is_missing(repository, folder, item.raw)]
        has_inputs = any(listing.is_file(paths.join(folder, item.raw)) for item in items)
        for item in missing:
            if listing.status(paths.join(folder, f"evals/{item.raw}")) in ("file", "folder"):
                message = f"{quoted(item.raw)} starts at `evals/`, but the format starts paths at the skill's folder."
                advice = f"Write {quoted(paths.join('evals', item.raw))}."
                yield Problem(message, item.span, advice, path, severity="info")
                continue
            if near is None:
                near = NearNames(paths.relative(other, folder) for other in listing.files_below(paths.parent(path)))
            advice = did_you_mean(item.raw, near.shortlist(item.raw)) or _ADD
            top = paths.join("", item.raw).partition("/")[0]
            is_input = has_inputs or top in _INPUTS or advice != _ADD
            message = f"The file {quoted(item.raw)} does not exist, so the eval cannot run."
            yield Problem(message, item.span, advice, path, severity=None if is_input else "info")


def _is_missing(repository: Repository, folder: str, written: str) -> bool:
    status = repository.listing.status
    is_above = any(status(paths.join(base, written)) in ("file", "folder") for base in paths.ancestors(folder))
    return status(paths.join(folder, written)) == "missing" and not is_above


def _listed(repository: Repository, path: str) -> Iterator[Node]:
    root = repository.data(path).root if _LISTS_FILES.search(repository.source(path).text) else None
    cases = root.get("evals") if root else None
    for files in filter(None, (case.get("files") for case in cases.items)) if cases else ():
        yield from (item for item in files.items if item.string and not _NOT_A_PATH.search(item.raw))
