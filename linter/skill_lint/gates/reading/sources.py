"""The distinct sources that a report lists."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from skill_lint.gates.reading.entries import SourceEntry, entries_in, footnotes, key_of
from skill_lint.gates.reading.labels import labels_in
from skill_lint.gates.reading.report import AgentReport, Part, outermost
from skill_lint.gates.reading.roles import is_about, role_of_title
from skill_lint.gates.reading.tiers import TIER, tier_in
from skill_lint.gates.words import URL, is_phrase, words
from skill_lint.text.patterns import pattern
from skill_lint.text.words import word_list, word_pattern

YEAR = pattern(r"\b(?:1[89]|20)\d\d\b")
_DOI = pattern(r"\b10\.\d{4,9}/[^\s<>)\]|]+")
_SCHEME = pattern(r"^(?:https?://)?(?:www\.)?")
_LINK = pattern(r"\[([^\[\]]*)\]\([^()\s]*\)")
_EMPTY_BRACKETS = pattern(r"[(\[][\s,;:*]*[)\]]")
_ACCESSED = word_pattern(r"(?i)\b<reports.accessed>[^,;)\]|]{0,30}")
_LEFT_TO_FILL = pattern(r"\s*(?:\[[^\[\]\d]*\](?!\()|\{\{[^{}]*\}\})[\W_]*(?i:tier|$)")
# What is left of "Tier 1 (standards): 2 sources" and "Tier 1 = standards" without the tier.
_ABOUT_A_TIER = pattern(r"[\s*_]*+(?:=|(?:\([^()]{0,60}\))?[\s*_:—–-]*+\d{1,3}(?: (?:sources?|nguồn)\b|\W*\Z))")
_NOT_LISTS = ("analysis", "recommendation", "disclosure")


class Cited(NamedTuple):
    """One source, with each entry that names it."""

    entries: tuple[SourceEntry, ...]

    @property
    def name(self) -> str:
        return plain_name(self.entries[0].name)

    @property
    def tier(self) -> int | None:
        return next((entry.tier for entry in self.entries if entry.tier is not None), None)


class SourceList(NamedTuple):
    """`entries` also holds those that name no source of their own, such as the links of an evidence chain."""

    parts: tuple[Part, ...]
    entries: tuple[SourceEntry, ...]
    sources: tuple[Cited, ...]


def addresses(text: str) -> set[str]:
    """The DOIs and URLs in a text, in a form that can be compared."""
    dois = {doi.rstrip(".,;*_`").lower() for doi in _DOI.findall(text)}
    urls = (url.partition("#")[0].rstrip("/.,;*_`").lower() for url in URL.findall(text) if not _DOI.search(url))
    return dois | {_SCHEME.sub("", url) for url in urls}


def plain_name(name: str) -> str:
    """A source's name without its markup, its address, its tier and its date of access."""
    text = _ACCESSED.sub("", TIER.sub("", URL.sub("", _LINK.sub(r"\1", name))))
    return " ".join(_EMPTY_BRACKETS.sub("", text).replace("*", "").split()).strip(" ,.;:|—–-<>`_") or name


def is_cross_reference(part: Part | None) -> bool:
    """Whether a section mostly refers to sources: an evidence chain, or the evidence for one finding."""
    return part is not None and any(
        is_about(around.title, "cross-references") or role_of_title(around.title) in _NOT_LISTS
        for around in part.lineage()
    )


@lru_cache(maxsize=32)
def list_sources(report: AgentReport, parts: tuple[Part, ...]) -> SourceList:
    """Where the report has a proper list, a cross-reference only adds a source that it gives a tier."""
    found = [entry for span in outermost(part.body for part in parts) for entry in entries_in(report, span)]
    by_place = {entry.span.end: _with_inherited_tier(entry) for entry in (*footnotes(report), *found)}
    entries, homes = sorted(by_place.values(), key=lambda entry: entry.span), frozenset(parts)
    real = [entry for entry in entries if _names_a_source(entry, homes)]
    labels = {entry.label for entry in real if not labels_in(entry.name)}
    real = [entry for entry in real if addresses(entry.text) or labels.isdisjoint(labels_in(entry.name))]
    listed = [entry for entry in real if not _refers(entry)]
    chained = [entry for entry in real if _refers(entry) and (entry.tier is not None or not listed)]
    return SourceList(parts, tuple(entries), tuple(_merged([*listed, *chained])))


def _refers(entry: SourceEntry) -> bool:
    return not entry.text.startswith("[^") and is_cross_reference(entry.part)


def _with_inherited_tier(entry: SourceEntry) -> SourceEntry:
    """Sources may be grouped under headings such as `Tier 1`."""
    if entry.tier is not None or entry.part is None:
        return entry
    return entry._replace(tier=next(filter(None, (tier_in(part.title) for part in entry.part.lineage())), None))


def _names_a_source(entry: SourceEntry, parts: frozenset[Part]) -> bool:
    for part in entry.part.lineage() if entry.part and not entry.text.startswith("[^") else ():
        if part in parts and not (part.is_label and is_about(part.title, "not-sources")):
            break
        if is_about(part.title, "not-sources") or role_of_title(part.title) == "disclosure":
            return False
    if addresses(entry.text):
        return True
    name = TIER.sub("", entry.name)
    if name != entry.name and _ABOUT_A_TIER.match(name):
        return False
    is_empty = not words(name) or is_phrase(name, word_list("empty-words")) or "DATA UNAVAILABLE" in name
    return not (is_empty or _LEFT_TO_FILL.match(entry.name) or is_phrase(key_of(name), word_list("remark-words")))


def _merged(entries: Sequence[SourceEntry]) -> Iterator[Cited]:
    """Entries with one address are one source. So are those with one name, unless their addresses differ."""
    groups: list[list[SourceEntry]] = []
    by_key: dict[object, list[SourceEntry]] = {}
    named = [(entry, words(plain_name(entry.name))) for entry in entries]
    addressed = {entry.span for entry in entries if addresses(entry.text)}
    for entry, name in sorted(named, key=lambda pair: _is_author_and_year(pair[1])):
        places, author = sorted(addresses(entry.text)), (name[:1], *YEAR.findall(" ".join(name))[:1])
        group = next((by_key[place] for place in places if place in by_key), None)
        namesake = by_key.get(author if _is_author_and_year(name) else name)
        if group is None and namesake and not (places and namesake[0].span in addressed):
            group = namesake
        if group is None:
            groups.append(group := [])
        group.append(entry)
        for key in (*places, name, author):
            by_key.setdefault(key, group)
    return (Cited(tuple(group)) for group in sorted(groups, key=lambda group: min(entry.span for entry in group)))


def _is_author_and_year(name: tuple[str, ...]) -> bool:
    """`Lee et al. (2020)` is short for a full citation, which may be elsewhere in the report."""
    return name[1:-1] in ((), ("et", "al")) and len(name) > 1 and bool(YEAR.fullmatch(name[-1]))
