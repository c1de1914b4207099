"""A drawn folder tree shows a file that is not there.

Readers and agents take the tree for a map. It is checked if at least five entries, and three quarters of all, are right
from one folder, so a tree of the user's project or of a template is left alone. So is a file that git ignores or each
user makes, an entry with a slot in its name, one with a remark such as "planned", and a folder that is drawn empty,
which git cannot hold. The entries of `skills/` and the like are the matter of `pages/catalogue-drift`.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
Read `references/bends.md`, `references/hitches.md` or `references/loops.md`.
```

```markdown skills/knots/references/bends.md
Use a sheet bend.
```

```markdown skills/knots/references/hitches.md
Use a clove hitch.
```

```markdown skills/knots/references/loops.md
Use a bowline.
```

## Bad

````markdown README.md
# Knots

```text
skills/knots/
├── SKILL.md
└── references/
    ├── bends.md
    ├── hitches.md
    ├── loops.md
    └── splices.md
```
````

## Good

````markdown README.md
# Knots

```text
skills/knots/
├── SKILL.md
└── references/
    ├── bends.md
    ├── hitches.md
    └── loops.md
```
````
"""

from skill_lint.api import (
    Document,
    Fact,
    Problem,
    Problems,
    Related,
    Repository,
    Role,
    pattern,
    quoted,
    repository_rule,
)
from skill_lint.toolkit import is_ignored, paths, word_pattern
from skill_lint_rules._moves import moved
from skill_lint_rules.links._context import is_stand_in
from skill_lint_rules.pages._catalogue import is_general
from skill_lint_rules.pages._records import is_of_the_past
from skill_lint_rules.pages._stock import KINDS, Stock
from skill_lint_rules.pages._trees import Drawn, drawn_trees

_NAME = pattern(r"\.?[\w@][\w.@-]*+(?:/[\w.@-]++)*+/?")
_ABSENT = word_pattern(r"(?i)(?<![a-z])(?:<catalogues.absent>|<mentions.not-needed>|<generated.made>)(?![a-z])")
_OF_ONE_USER = pattern(r"\.local(?:\.|$)|^\.env$")
# The name has a space in it, or the line is a sentence.
_GOES_ON = pattern(r" \w")
_FEWEST, _SHARE = 5, 0.75
_MOST_NOTES = 20


def _trees(document: Document) -> list[list[Drawn]]:
    """The entries that have no slot in their names."""
    if not is_general(document.path):
        return []
    named = (
        [each for each in tree if each.parts and all(map(_NAME.fullmatch, each.parts))]
        for tree in drawn_trees(document)
    )
    trees = [tree for tree in named if len(tree) > _FEWEST]
    return trees if trees and not is_of_the_past(document) else []


_TREES = Fact("pages/trees", (Role.PAGE, Role.MEMORY, Role.DOCUMENTATION), _trees)


@repository_rule("pages/stale-tree", "warning", facts=(_TREES,))
def check(repository: Repository) -> Problems:
    for path in repository.files(_TREES.roles):
        for tree in repository.fact(_TREES, path):
            is_ours = repository.role(path) is not Role.MEMORY or repository.derived(Stock).is_presented(path)
            if is_ours and (lost := _lost(repository, path, tree)):
                (place, first), *rest = lost.items()
                found = moved(repository, place, path) if "." in paths.name(place) else None
                yield Problem(
                    f"The tree shows {quoted(place, 160)}, which does not exist."
                    + f" It has {len(lost)} such entries." * bool(rest),
                    first.span,
                    f"It is at {quoted(found, 160)}." if found else "Correct or remove the entry.",
                    path,
                    tuple(Related("This does not exist either.", each.span) for _, each in rest[:_MOST_NOTES]),
                )


def _lost(repository: Repository, path: str, tree: list[Drawn]) -> dict[str, Drawn]:
    """By their places, from the folder that the tree fits best."""
    listing, home, top = repository.listing, paths.parent(path), tree[0].top
    bases = (paths.join(home, top), home, paths.join("", top), "")
    placings = ({paths.join(base, "/".join(each.parts)): each for each in tree} for base in bases)
    placed = max(placings, key=lambda places: sum(map(listing.has, places)))
    if sum(map(listing.has, placed)) < max(_FEWEST, _SHARE * len(placed)):
        return {}
    filled = set(map(paths.parent, placed))
    return {
        place: entry
        for place, entry in placed.items()
        if listing.status(place) == "missing"
        and listing.is_folder(paths.parent(place))
        and paths.name(paths.parent(place)) not in KINDS
        and (place in filled or ("." in paths.name(place) and not entry.parts[-1].endswith("/")))
        and not (_ABSENT.search(entry.remark) or _GOES_ON.match(entry.remark))
        and not (is_stand_in(paths.name(place)) or place.endswith("."))
        and not _is_made_by_each_user(repository, place)
    }


def _is_made_by_each_user(repository: Repository, place: str) -> bool:
    name = paths.name(place)
    has_blank = any(
        repository.listing.named(name + ending) for ending in (".example", ".sample", ".template", ".default")
    )
    return has_blank or _OF_ONE_USER.search(name) is not None or is_ignored(repository, place)
