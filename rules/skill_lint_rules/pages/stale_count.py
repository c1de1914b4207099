"""A page or a manifest miscounts the skills, commands, subagents or plugins.

Totals are checked: in a description, a page's opening, a badge, a label such as "Skills (12)", a folder tree, or a
table's row about one plugin. "40+", the count of a category and a record of the past are left alone, and so is any
number that is right by some fair way of counting, such as without templates, copies, internal skills or unlisted
plugins. Only a badge, a tree or a table has a fix: a sentence or a heading often goes with a list of that many.

## Setup

```markdown skills/knots/SKILL.md
---
name: knots
description: Picks a knot for a job.
---
```

```markdown skills/splices/SKILL.md
---
name: splices
description: Joins two ropes for good.
---
```

## Bad

```markdown README.md
A collection of 3 skills for sailors.

![Skills](https://img.shields.io/badge/skills-3-blue)
```

## Good

```markdown README.md
A collection of 2 skills for sailors.

![Skills](https://img.shields.io/badge/skills-2-blue)
```
"""

from collections.abc import Iterator

from skill_lint.api import (
    Edit,
    Entry,
    Node,
    Problem,
    Problems,
    Registry,
    Repository,
    Role,
    pattern,
    quoted,
    repository_rule,
    unsafe_fix,
)
from skill_lint.toolkit import Cause, paths
from skill_lint_rules.pages._claims import CLAIMS, Claim, claims_in
from skill_lint_rules.pages._stock import Item, Stock, shipped, words_of

_LONGEST_BADGE = 30
_LIST_FOLLOWS = pattern(r"[^|:\n]{1,30}: ")
_DESCRIPTIONS = (
    ("description",),
    ("metadata", "description"),
    ("interface", "shortDescription"),
    ("interface", "longDescription"),
)


@repository_rule("pages/stale-count", "warning", facts=(CLAIMS,), fixable="unsafe")
def check(repository: Repository) -> Problems:
    for registry in repository.registries:
        if registry.root and registry.kind in ("plugin", "marketplace"):
            yield from _of_registry(repository, registry, registry.root)
    for path in repository.files((Role.PAGE, Role.MEMORY)):
        if claims := repository.fact(CLAIMS, path):
            yield from _of_page(repository, path, claims)


def _of_registry(repository: Repository, registry: Registry, root: Node) -> Problems:
    described: list[tuple[Node, str, Entry | None]] = [(root, registry.base, None)]
    if registry.kind == "marketplace":
        described += [(e.place.node, e.source.candidates[0], e) for e in registry.entries if e.source]
    source = repository.source(registry.path)
    for node, folder, entry in described:
        for text in filter(None, map(node.at, _DESCRIPTIONS)):
            for claim in claims_in(source.slice(text.span)[1:], text.span.start + 1):
                stock = repository.derived(Stock)
                items = stock.of_entry(entry, claim.kind) if entry else stock.within(folder, claim.kind)
                if _counts_all(claim, node.text("name") or "") or (claim.is_total and not claim.is_inventory):
                    yield from _judged(repository, registry.path, claim, items, folder)


def _of_page(repository: Repository, path: str, claims: list[Claim]) -> Problems:
    stock = repository.derived(Stock)
    is_presented = stock.is_presented(path)
    subjects = {claim: _subject(stock, path, claim) for claim in claims if is_presented or claim.folder}
    numbers: dict[object, set[int]] = {}
    for claim, folder in subjects.items():
        if claim.headings and not claim.folder:
            numbers.setdefault((claim.kind, folder, claim.headings[-1]), set()).add(claim.number)
    totals = {
        (claim.kind, claim.number, folder)
        for claim, folder in subjects.items()
        if folder is not None and _is_total(stock, claim, folder, numbers)
    }
    explained = {(claim.kind, claim.number) for claim in claims if claim.added and not claim.is_inventory}
    for claim, folder in subjects.items():
        # Once a number is known as a total, its repeats are stale too.
        is_total = (claim.kind, claim.number, folder) in totals and (claim.kind, claim.number) not in explained
        # A port to another host has its own beside the page, in a form that is not counted.
        beside = paths.join(paths.parent(path), claim.kind)
        has_own = repository.listing.is_folder(beside) and not stock.within(beside, claim.kind) and paths.parent(path)
        if folder is not None and is_total and not has_own:
            yield from _judged(repository, path, claim, stock.within(folder, claim.kind), folder)


def _subject(stock: Stock, path: str, claim: Claim) -> str | None:
    """The folder whose contents are counted."""
    home = stock.home_of(path, claim.kind)
    if claim.folder:
        places = {above for item in stock.within(home, claim.kind) for above in paths.ancestors(item.place)}
        named = sorted((place for place in places if paths.name(place) == claim.folder), key=len)
        direct = paths.join(home, claim.folder)
        return direct if direct in named else named[0] if len(named) == 1 else None
    for text in (claim.row, *claim.headings):
        if (plugin := stock.plugin_named(text, home)) is not None and claim.kind != "plugins":
            return plugin
    return home


def _is_total(stock: Stock, claim: Claim, folder: str, numbers: dict[object, set[int]]) -> bool:
    """Where a page gives other numbers in the same way and for the same folder, they are those of categories."""
    is_own_row = bool(claim.row) and stock.plugin_named(claim.row, paths.parent(folder)) == folder
    has_rivals = not claim.folder and len(numbers.get((claim.kind, folder, *claim.headings[-1:]), ())) > 1
    return (claim.is_total or is_own_row) and _counts_all(claim, folder) and not has_rivals


def _counts_all(claim: Claim, name: str) -> bool:
    """Words of the plugin's own name narrow nothing."""
    return set(words_of(claim.words.replace("-", " "))) <= {*words_of(name.replace("-", " ")), "and"}


def _judged(repository: Repository, path: str, claim: Claim, items: list[Item], folder: str) -> Iterator[Problem]:
    stock, main = repository.derived(Stock), shipped(items)
    totals = {len(main), len({item.name for item in main})}
    total = min(totals, key=lambda total: (abs(total - claim.number), total))
    # A number that is far off is about something else.
    if not total / 2 <= claim.number <= total * 2.5 or claim.number in stock.tallies(items, claim.kind, folder):
        return
    where = quoted(folder) if folder else "the repository"
    text = repository.source(path).text
    before = text[max(claim.span.start - _LONGEST_BADGE, 0) : claim.span.start]
    stands_alone = ("/badge/" in before and before.endswith("-")) or bool(claim.row or claim.folder)
    stands_alone = stands_alone and not _LIST_FOLLOWS.match(text, claim.span.end)
    is_plain = len(totals) == 1 and len({item.place.count("/") for item in main}) == 1
    yield Problem(
        f"The text counts {claim.number} {claim.kind}, and {where} has {total}.",
        claim.span,
        f"Write {total}, or leave the number out.",
        path,
        fix=unsafe_fix(f"Write {total}", Edit(claim.span, str(total))) if stands_alone and is_plain else None,
        cause=Cause(f"The number of {claim.kind} in {where} is {total}.", "Correct the counts, or leave them out."),
    )
