"""A page or a manifest miscounts the skills, commands, subagents or plugins.

Totals are checked: in a description, a README's opening, a badge, a label such as "Skills (12)", a folder tree, or a
table's row about one plugin. Where there are eight or more, so is any number in a README or a memory file that is
nearly the total. "40+", the count of a category and a record of the past are left alone, and so is any number that is
right by some fair way of counting, such as without templates, copies, nested files, an entry skill, internal skills or
unlisted plugins. There is no fix where the text lists or adds up that many, or where they can be counted in several
ways.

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

from typing import NamedTuple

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
from skill_lint.toolkit import Cause, paths, word_set
from skill_lint_rules.pages._catalogue import is_general, names_only_kinds
from skill_lint_rules.pages._claims import CLAIMS, Claim, claims_in
from skill_lint_rules.pages._entries import BLOCKS
from skill_lint_rules.pages._stock import Item, Stock, shipped, top_level

_SEVERAL, _MANY = 4, 8
_LIST_FOLLOWS = pattern(r"[^|:：\n]{1,30}[:：]|[^\n]{0,500}?(?:, |、)|[^\n]{0,200}+\n\s{0,4}+(?:[-*+]|1\.) ")
_DESCRIPTIONS = (
    ("description",),
    ("metadata", "description"),
    ("interface", "shortDescription"),
    ("interface", "longDescription"),
)


class _Count(NamedTuple):
    claim: Claim
    folder: str
    items: list[Item]

    @property
    def statement(self) -> tuple[str, int, str]:
        return self.claim.kind, self.claim.number, self.folder

    @property
    def total(self) -> int:
        """With or without namesakes and nested ones, whichever is nearest to the claim."""
        main = shipped(self.items)
        totals = (len({item.name for item in main}), len(main), len(top_level(main)))
        return min(totals, key=lambda total: abs(total - self.claim.number))


@repository_rule("pages/stale-count", "warning", facts=(CLAIMS, BLOCKS), fixable="unsafe")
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
        # An entry may give the address of this very repository.
        beside = (each for each in repository.registries if each.kind == "plugin" and each.base == registry.base)
        names = {entry.name for each in beside for entry in each.entries}
        described += [(e.place.node, registry.base, None) for e in registry.entries if not e.source and e.name in names]
    source = repository.source(registry.path)
    for node, folder, entry in described:
        for text in filter(None, map(node.at, _DESCRIPTIONS)):
            for claim in claims_in(source.slice(text.span)[1:], text.span.start + 1, is_lead=True):
                stock = repository.derived(Stock)
                items = stock.of_entry(entry, claim.kind) if entry else stock.within(folder, claim.kind)
                # A description is about the whole plugin, so the words that it opens with narrow nothing.
                is_opening = claim.span.start == text.span.start + 1 and claim.kind == "skills"
                own = set(claim.words) - word_set("catalogues.selection") if is_opening else ()
                count = _Count(claim.about(node.text("name") or "", *own), folder, items)
                if _is_total(count) and not _is_right(stock, count):
                    yield _problem(repository, registry.path, count)


def _of_page(repository: Repository, path: str, claims: list[Claim]) -> Problems:
    stock = repository.derived(Stock)
    is_presented = stock.is_presented(path)
    counts = [count for claim in claims if (is_presented or claim.folder) and (count := _count(stock, path, claim))]
    numbers: dict[tuple[str, ...], set[int]] = {}
    for count in counts:
        numbers.setdefault(_setting(count), set()).add(count.claim.number)
    totals = {
        count.statement
        for count in counts
        if (count.claim.is_total or is_general(path))
        and _is_total(count)
        and not _is_of_category(count, numbers[_setting(count)])
    }
    # Once a number is known as a total, its repeats are stale too, unless one of them explains it.
    totals -= {count.statement for count in counts if count.statement in totals and _is_right(stock, count)}
    return (_problem(repository, path, count) for count in counts if count.statement in totals)


def _setting(count: _Count) -> tuple[str, ...]:
    return count.claim.kind, count.folder, *count.claim.headings[-1:]


def _is_of_category(count: _Count, numbers: set[int]) -> bool:
    """Several numbers under one heading are those of categories, but for a plain total that stands over them."""
    claim = count.claim
    if len(numbers) == 1 or claim.folder or not claim.headings:
        return False
    is_over = claim.is_total and not claim.words and claim.number == max(numbers)
    is_near = claim.number >= 3 / 4 * count.total and sum(numbers) != count.total
    return not (is_over and (is_near or 2 * claim.number == sum(numbers)))


def _count(stock: Stock, path: str, claim: Claim) -> _Count | None:
    """The claim with the folder that it is about: one drawn beside it, a plugin named with it, or the page's own."""
    folder = home = stock.home_of(path, claim.kind)
    if claim.folder:
        places = {above for item in stock.within(home, claim.kind) for above in paths.ancestors(item.place)}
        named = [place for place in places if f"/{place}".endswith(f"/{claim.folder}")]
        folder = named[0] if len(named) == 1 else paths.join(home, claim.folder)
    elif claim.kind != "plugins":
        if any(item.kind not in ("plugins", claim.kind) for item in stock.named(claim.row.strip("`* ").lower())[-1:]):
            return None  # The row of a subagent counts its own skills.
        plugins = (stock.plugin_named(text, home) for text in (claim.row, *claim.headings))
        folder = next(filter(None, plugins), home)
        claim = claim._replace(is_total=claim.is_total or stock.plugin_named(claim.row, home) is not None)
    items = stock.within(folder, claim.kind)
    if claim.folder and len(items) > 2 and [item.place for item in shipped(items)] == [folder]:
        items = [item._replace(is_minor=item.place == folder) for item in items]  # A bundle counts what it holds.
    return _Count(claim.about(folder), folder, items) if items and not stock.is_port(path, claim.kind) else None


def _is_total(count: _Count) -> bool:
    """The less that its form and place say, the nearer it must be. A number far off is about something else."""
    claim, total = count.claim, count.total
    if not total or not word_set("catalogues.selection").isdisjoint(claim.words):
        return False
    share = claim.number / total
    if claim.is_badge:
        return share <= 3
    is_placed = claim.is_total or (claim.is_lead and claim.kind != "agents")  # Agents are also run, so many at a time.
    if paths.name(claim.folder) == claim.kind or (is_placed and not claim.words):
        return 1 / 2 <= share <= min(3, total + 1)
    if claim.is_lead and 1 < share <= 2 and total >= _SEVERAL:  # More than all is no part.
        return True
    if claim.is_lead and (not claim.words or (total >= _MANY and claim.kind == "skills")):
        return 3 / 4 <= share <= 5 / 4
    titles = [title for title in claim.headings[:1] if str(claim.number) in title]
    is_of_category = bool(claim.row) or not all(names_only_kinds(title.partition("(")[0]) for title in titles)
    return total >= _MANY and not is_of_category and 7 / 8 <= share <= 5 / 4


def _is_right(stock: Stock, count: _Count) -> bool:
    claim = count.claim
    is_part = claim.has_more and claim.number < count.total
    return is_part or claim.number in stock.tallies(count.items, claim.kind, count.folder)


def _problem(repository: Repository, path: str, count: _Count) -> Problem:
    claim, folder, total, main = count.claim, count.folder, count.total, shipped(count.items)
    where = quoted(folder) if folder else "the repository"
    text = repository.source(path).text
    is_whole = claim.is_total or claim.is_badge or claim.row or not claim.words
    blocks = repository.fact(BLOCKS, path) if repository.role(path) else ()
    is_listed = _LIST_FOLLOWS.match(text, claim.span.end) or any(block.size == claim.number for block in blocks)
    # One alone would need its noun changed too.
    stands_alone = is_whole and not is_listed and total > 1 and not text.endswith("= ", 0, claim.span.start)
    is_plain = len(main) == len({item.name for item in main}) and len({item.place.count("/") for item in main}) == 1
    return Problem(
        f"The text counts {claim.number} {claim.kind}, and {where} has {total}.",
        claim.span,
        f"Write {total}, or leave the number out.",
        path,
        fix=unsafe_fix(f"Write {total}", Edit(claim.span, str(total))) if stands_alone and is_plain else None,
        cause=Cause(f"The number of {claim.kind} in {where} is {total}.", "Correct the counts, or leave them out."),
    )
