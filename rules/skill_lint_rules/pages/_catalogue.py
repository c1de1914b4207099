"""Which of the things on disk a page's tables and lists name."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from skill_lint.api import Repository, pattern
from skill_lint.toolkit import is_for_people, is_memory, paths, word_pattern
from skill_lint_rules.pages._entries import FENCES, Block, Mention
from skill_lint_rules.pages._stock import Item, Stock, shipped, words_of

_SELECTION = word_pattern(r"(?i)\b<catalogues.selection>\b")
_PAGE_LINK = pattern(r"\]\(([^\s()#:]+\.md)[#)]")
# A plain word is a name only after a mark, such as a backtick or a slash, or before a noun such as "skill".
_NAME = word_pattern(
    r"(?:(?<=[`/\[*:$@])|(?<=\| )|\b(?=[a-z]*+[^\Wa-z]|\w++(?:-\w| <counts.singulars>)))\w++(?:-\w++)*+"
)
_NEARBY = 300
_KIND = r"(?:<counts.skills>|<counts.commands>|<counts.agents>|<counts.plugins>|<counts.singulars>|<catalogues.titles>)"
_ONLY_KINDS = word_pattern(rf"(?i)[\W\d_]*+(?:{_KIND}[\W\d_]*+){{1,4}}")


class Gap(NamedTuple):
    """`size` counts what the page lists, and `lists` hold its entries, with the main table or list first."""

    size: int
    lists: list[list[Mention]]
    missing: list[Item]


def names_only_kinds(title: str) -> bool:
    """As "Available skills" does, and "Skills for testing" does not."""
    return _ONLY_KINDS.fullmatch(title) is not None


def is_general(path: str) -> bool:
    """A guide to one subject, by contrast, lists and counts what belongs to that subject."""
    return is_for_people(path) or is_memory(path) or names_only_kinds(paths.stem(path))


class Catalogue:
    """`blocks` are the tables and lists that are mainly of such things, each with what its entries name."""

    def __init__(self, repository: Repository, path: str, blocks: Iterable[Block]) -> None:
        self._repository = repository
        self._stock = repository.derived(Stock)
        self._path = path
        resolved = [(block, self._resolve(block)) for block in blocks]
        self.unresolved = [block for block, rows in resolved if not rows]
        self.blocks = [(block, rows) for block, rows in resolved if rows and 2 * len(rows) >= block.size]
        self._listed = {(item.kind, item.name) for _, rows in self.blocks for item in rows.values()}
        self._covers_shelf = cache(self._names_half)

    def _resolve(self, block: Block) -> dict[Mention, Item]:
        """Of namesakes, the one on the shelf that the other entries favour, and then the one nearest to the page."""
        choices = {mention: self._candidates(mention) for mention in block.mentions}
        votes = Counter(shelf for items in choices.values() for shelf in {item.shelf for item in items})
        home = self._repository.plugin_of(self._path) or ""
        return {
            mention: max(items, key=lambda i: (paths.is_within(i.place, home), votes[i.shelf], not i.is_hidden))
            for mention, items in choices.items()
            if items
        }

    def _candidates(self, mention: Mention) -> list[Item]:
        target = self._repository.target(self._path, mention.target) if mention.target else None
        if target and target.status in ("file", "folder") and target.path != self._path:
            places = (target.path, paths.parent(target.path)) if target.status == "file" else (target.path,)
            # An entry may lead to the thing, or to a page that is named after it.
            named = self._stock.named(mention.name) or self._stock.named(paths.stem(target.path))
            return next(filter(None, map(self._stock.at, places)), named)
        # A subagent is not typed with a slash.
        return [item for item in self._stock.named(mention.name) if item.kind != "agents" or "/" not in mention.marks]

    @cached_property
    def forms_by_title(self) -> dict[str, Counter[tuple[str, str]]]:
        """How the live entries are written, under each outermost title."""
        forms: dict[str, Counter[tuple[str, str]]] = {}
        for block, rows in self.blocks:
            forms.setdefault("".join(block.titles[:1]), Counter()).update(mention.form for mention in rows)
        return forms

    def covers(self, items: Iterable[Item]) -> bool:
        """Whether the page names at least half of a shelf that one of these is on."""
        return any(self._covers_shelf(item.shelf, item.kind) for item in items)

    def _names_half(self, folder: str, kind: str) -> bool:
        shelf = self._stock.within(folder, kind)
        return 2 * sum((kind, item.name) in self._listed for item in shelf) >= len(shelf)

    def unlisted_names(self) -> list[str]:
        return [item.name for item in self._stock.items if (item.kind, item.name) not in self._listed]

    def gaps(self) -> Iterator[Gap]:
        """For each set that the page names most of, what it lacks. The widest set comes first."""
        whole = [each for each in self.blocks if not _SELECTION.search(" ".join(each[0].titles))]
        entries = {item for _, rows in whole for item in rows.values()}
        told: set[tuple[str, str]] = set()
        homes = {(self._stock.home_of(self._path, item.kind), item.kind) for item in entries}
        for folder, kind in (*sorted(homes), *sorted({(item.shelf, item.kind) for item in entries})):
            own = set(self._stock.within(folder, kind))
            block, _ = max(whole, key=lambda each: len(own.intersection(each[1].values())))
            size = len({item.name for item in own & entries})
            if size < 2:
                continue
            wanted = {item.name: item for item in shipped(self._stock.within(folder, kind)) if self._is_wanted(item)}
            # A list that is called just "Commands" claims more than one that happens to name many.
            is_titled = any(map(names_only_kinds, block.titles[-2:])) and len({i.shelf for i in wanted.values()}) == 1
            # So does one that is nothing but links to them, in whatever language.
            is_linked = len(block.mentions) == block.size == size and all(each.target for each in block.mentions)
            fewest, share = (2, 0.4) if is_titled else (2, 0.6) if is_linked else (3, 0.7)
            if size < max(fewest, share * len(wanted)):
                continue
            missing = [
                item for item in wanted.values() if (kind, item.name) not in told and not self._is_mentioned(item)
            ]
            told.update((kind, item.name) for item in missing)
            if missing:
                lists = ([mention for mention, item in rows.items() if item in own] for _, rows in whole)
                yield Gap(size, sorted(filter(None, lists), key=len, reverse=True), missing)

    def is_apart(self, item: Item) -> bool:
        """Whether its place suggests that it is left out on purpose."""
        if self._stock.is_unpublished(item) and not any(map(self._stock.is_unpublished, self._entries)):
            return True
        plugin_of = self._repository.plugin_of
        home, listed = plugin_of(item.file), [each for each in self._entries if each.kind == item.kind]
        if shelves := {each.shelf for each in listed if plugin_of(each.file) == home}:
            if home is None and len(shelves) == 1:
                return not (any(shelves) and paths.is_within(item.shelf, *shelves)) and not self.covers([item])
            return home is not None and item.shelf not in shelves
        homes = {plugin_of(each.file) for each in listed}
        return item.kind != "plugins" and len(homes) == 1 and None not in homes

    def defers(self, rows: list[Mention], missing: list[Item]) -> bool:
        """Whether the words after a list lead to a page that has the rest."""
        repository, end = self._repository, rows[-1].span.end
        after = repository.source(self._path).text[end : end + _NEARBY].partition("\n#")[0]
        pages = (repository.target(self._path, link) for link in _PAGE_LINK.findall(after))
        words = (set(words_of(repository.source(page.path).text)) for page in pages if page.status == "file")
        return any(all(item.name in each for item in missing) for each in words)

    @cached_property
    def _entries(self) -> set[Item]:
        return {item for _, rows in self.blocks for item in rows.values()}

    def _is_wanted(self, item: Item) -> bool:
        stock = self._stock
        return (item.kind, item.name) in self._listed or not (stock.is_internal(item) or stock.is_hub(item))

    def _is_mentioned(self, item: Item) -> bool:
        """A page in the thing's own folder need not list it."""
        return (
            (item.kind, item.name) in self._listed
            or paths.is_within(self._path, item.place)
            or self._is_in_linked_group(item)
            or item.name in self._misnamed
            or any(
                name in (self._names if words_of(name) == [name] else self._prose) for name in self._stock.names(item)
            )
        )

    def _is_in_linked_group(self, item: Item) -> bool:
        """One entry may stand for a folder of several, among entries that each stand for one."""
        return not self._groups.isdisjoint(paths.ancestors(item.place))

    @cached_property
    def _groups(self) -> set[str]:
        others = (each for block, rows in self.blocks for each in block.mentions if each.target and each not in rows)
        places = {self._repository.target(self._path, each.target).path.removesuffix("/README.md") for each in others}
        return places - {above for item in self._entries for above in paths.ancestors(paths.parent(item.place))}

    @cached_property
    def _misnamed(self) -> set[str]:
        """An entry that has a name with a prefix too many is reported for that."""
        names = (each.name for block, rows in self.blocks for each in block.mentions if each not in rows)
        return {
            name[at + 1 :] for name in names for at, mark in enumerate(name) if mark == "-" and "-" in name[at + 1 :]
        }

    @cached_property
    def _prose(self) -> str:
        text, fences = self._repository.source(self._path).text, self._repository.fact(FENCES, self._path)
        starts = (0, *(fence.end for fence in fences))
        ends = (*(fence.start for fence in fences), len(text))
        return "".join(text[start:end] for start, end in zip(starts, ends, strict=True)).lower()

    @cached_property
    def _names(self) -> set[str]:
        return set(_NAME.findall(self._prose))
