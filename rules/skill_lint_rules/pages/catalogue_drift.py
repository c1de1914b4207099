"""A table or list of the skills, commands, subagents or plugins has drifted from the disk.

It names most of them and lacks one, names some that are gone, or gives a subagent another model than its frontmatter
does. A page's tables, lists, names by category, drawn trees and runs of headings count together. One that the page
names anywhere outside a code block is not missing, and nor is a template, a draft or an internal skill. A selection,
such as "Key commands", need not be complete. An entry with capitals is a label.

A gap is info on a page that is not the index of those things, such as a guide for contributors. So is one of things
that are set apart: in a plugin that the marketplace leaves out, in a second folder or plugin of which the page lists
nothing, or on a page to which the list refers. An entry that is gone is info in a guide to one subject, and where a
folder of that name lies near the others, or a template has it.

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

```markdown skills/tides/SKILL.md
---
name: tides
description: Reads a tide table.
---
```

## Bad

```markdown README.md
- `knots`: picks a knot
- `sails`: trims a sail
- `splices`: joins ropes
- `tides`: reads the table
```

## Good

```markdown README.md
- `knots`: picks a knot
- `splices`: joins ropes
- `tides`: reads the table
```
"""

from collections import Counter
from unicodedata import category

import skill_lint_schemas
from skill_lint.api import (
    FILE_START,
    Problem,
    Problems,
    Related,
    Repository,
    Role,
    Span,
    did_you_mean,
    quoted,
    repository_rule,
)
from skill_lint.toolkit import is_memory, listed, paths, word_pattern
from skill_lint_rules._audience import is_shown_only
from skill_lint_rules.pages._catalogue import Catalogue, is_general, names_only_kinds
from skill_lint_rules.pages._claims import kind_of
from skill_lint_rules.pages._entries import BLOCKS, FENCES, Block, Mention
from skill_lint_rules.pages._stock import Item, Stock, words_of

# The last is a remark in italics after the name, such as "planned" in any language.
_ABSENT = word_pattern(r"(?i)(?<![a-z])<catalogues.absent>(?![a-z])|~~|[→❌🚧]|` \*\(")
_FEWEST = 2
_FEWEST_IN_MEMORY = 4
_MOST_NAMED = 6


@repository_rule("pages/catalogue-drift", "warning", facts=(BLOCKS, FENCES))
def check(repository: Repository) -> Problems:
    for path in repository.files((Role.PAGE, Role.MEMORY)):
        blocks = repository.fact(BLOCKS, path)
        if sum(len(block.mentions) for block in blocks) >= 2 and repository.derived(Stock).is_presented(path):
            catalogue = Catalogue(repository, path, blocks)
            yield from _missing(repository, path, catalogue)
            for block, rows in catalogue.blocks:
                yield from _gone(repository, path, catalogue, block, rows)
                yield from _other_models(repository.derived(Stock), path, rows)
            for block in catalogue.unresolved if paths.name(path).lower().startswith("readme") else ():
                yield from _outdated(repository.derived(Stock), path, catalogue, block)


def _missing(repository: Repository, path: str, catalogue: Catalogue) -> Problems:
    for size, (rows, *others), missing in catalogue.gaps() if is_general(path) else ():
        is_meant = all(map(catalogue.is_apart, missing)) or catalogue.defers(rows, missing)
        notes = [Related("This one is missing.", FILE_START, item.file) for item in missing[:_MOST_NAMED] if item.file]
        notes += (Related("The list goes on here.", _extent(each)) for each in others if len(each) > 1)
        yield Problem(
            f"The page lists {size} {missing[0].kind} and lacks {_some([item.name for item in missing])}.",
            rows[-1].span,
            "Add an entry for each.",
            path,
            (Related("The list starts here.", _extent(rows)), *notes),
            severity=None if _is_index(path, size, missing) and not is_meant else "info",
        )


def _some(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return listed([*map(quoted, names[:_MOST_NAMED]), *[f"{rest} more"] * (rest > 0)])


def _extent(rows: list[Mention]) -> Span:
    return Span(rows[0].span.start, rows[-1].span.end)


def _is_index(path: str, size: int, missing: list[Item]) -> bool:
    """A page that is named for them, the README of a folder above them, or the memory file of the root or their own."""
    is_above = any(paths.is_within(item.place, paths.parent(path)) for item in missing)
    if is_memory(path):
        is_beside = paths.parent(path) in ("", *(item.shelf for item in missing))
        return is_beside and size >= _FEWEST_IN_MEMORY
    return is_above if paths.name(path).lower().startswith("readme") else names_only_kinds(paths.stem(path))


def _gone(repository: Repository, path: str, catalogue: Catalogue, block: Block, rows: dict[Mention, Item]) -> Problems:
    """Entries that are written as the live ones are. Dead links are the `links` rules' matter."""
    if _ABSENT.search(" ".join(block.titles)):
        return
    known, source = skill_lint_schemas.load("known-names.json"), repository.source(path)
    # A short list may be one category of several.
    is_category = len(block.titles) > 1 and names_only_kinds(block.titles[0])
    forms = catalogue.forms_by_title[block.titles[0]] if is_category else Counter(each.form for each in rows)
    # A sign that live entries have too, such as an arrow, says nothing.
    usual = {sign for mention in rows for sign in _ABSENT.findall(source.slice(mention.span))}
    # Where every live entry opens with a sign, such as a tick, another sign tells another state.
    signs = {_sign(source.slice(mention.span)) for mention in rows}
    is_ticked = len(signs) == 1 and "" not in signs
    kind = Counter(item.kind for item in rows.values()).most_common(1)[0][0]
    for mention in block.mentions if catalogue.covers(rows.values()) else ():
        name = mention.name.rpartition(":")[2]
        is_marked = "`" in mention.marks or "**" in mention.marks
        if (
            mention not in rows
            and not mention.target
            and forms[mention.form] >= _FEWEST
            and words_of(name) == [name]
            and ("-" in name or "/" in mention.marks or (is_marked and len(rows) >= 0.75 * block.size))
            and not any(name in known[each] for each in ("commands", "subagents", "skills"))
            and not repository.derived(Stock).has_anything_named(name, is_command="/" in mention.marks)
            and usual.issuperset(_ABSENT.findall(entry := source.slice(mention.span)))
            and not (is_ticked and _sign(entry) not in (*signs, ""))
            and entry.find(name) == entry.lower().find(name)  # With capitals, it is a label.
        ):
            is_kept_up = is_general(path) and not is_shown_only(repository, path)
            yield Problem(
                f"{quoted(mention.name)} is listed among the {kind}, and none has that name.",
                mention.span,
                did_you_mean(name, catalogue.unlisted_names()) or "Remove the entry, or correct its name.",
                path,
                severity=None if is_kept_up and not _is_on_disk(repository, name, kind, rows) else "info",
            )


def _sign(entry: str) -> str:
    first = entry.lstrip("| ")[:1]
    return first if first and category(first) == "So" else ""


def _outdated(stock: Stock, path: str, catalogue: Catalogue, block: Block) -> Problems:
    """A list with no live entry is known by its title, and by the things on disk that it should have named."""
    *above, title = block.titles or ("",)
    kinds = set(map(kind_of, words_of(title))) - {""} if names_only_kinds(title) else set()
    if len(kinds) != 1 or any(each.target for each in block.mentions) or _ABSENT.search(" ".join(above)):
        return
    kind, home = kinds.pop(), paths.parent(path)
    plugin = stock.plugin_named(" ".join(above[-1:]), home)
    # Among several plugins, a mere label may stand over the parts of someone else's.
    is_own = plugin or not title.endswith((":", "**")) or not stock.within(home, "plugins")
    # A name with its plugin before it is the matter of pages/unknown-name.
    names = (each for each in block.mentions if ":" not in each.name and ("-" in each.name or "/" in each.marks))
    gone = [each for each in names if not stock.has_anything_named(each.name, is_command="/" in each.marks)]
    unlisted = {item.name for item in stock.within(plugin or home, kind)}.intersection(catalogue.unlisted_names())
    if is_own and len(gone) >= max(_FEWEST, block.size / 2) and len(unlisted) >= len(gone) / 2:
        yield Problem(
            f"The page lists {_some([each.name for each in gone])} among the {kind}, and none has such a name.",
            _extent(gone),
            f"The {kind} that it does not list are {_some(sorted(unlisted))}.",
            path,
        )


def _is_on_disk(repository: Repository, name: str, kind: str, rows: dict[Mention, Item]) -> bool:
    """As a folder beside or above the other entries, or as a template of that kind."""
    above = {folder for item in rows.values() for folder in paths.ancestors(item.place)}
    is_folder = any(paths.parent(folder) in above for folder in repository.listing.folders_named(name))
    return is_folder or any(paths.name(paths.parent(file)) == kind for file in repository.listing.named(f"{name}.md"))


def _other_models(stock: Stock, path: str, rows: dict[Mention, Item]) -> Problems:
    for mention, item in rows.items():
        model = stock.header(item).get("model") if mention.model and item.kind == "agents" else None
        is_only = bool(mention.target) or len(stock.named(item.name)) == 1
        if model and is_only and model.raw.isalpha() and model.raw.lower() != mention.model:
            yield Problem(
                f"The table says that {quoted(item.name)} uses `{mention.model}`, and it uses {quoted(model.raw)}.",
                mention.span,
                f"Write {quoted(model.raw)}, or change {quoted(paths.name(item.file))}.",
                path,
                (Related("The model is set here.", model.span, item.file),),
            )
