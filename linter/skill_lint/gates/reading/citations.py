"""Whether a piece of text cites one of the listed sources."""

from collections.abc import Iterator, Sequence

from skill_lint.gates.reading.labels import labels_in
from skill_lint.gates.reading.sources import YEAR, Cited, addresses, plain_name
from skill_lint.gates.words import words
from skill_lint.text.patterns import pattern
from skill_lint.text.words import word_list, word_pattern

BRACKETED = pattern(r"\[[^\[\]]{1,200}\]|\([^()]{1,200}\)")
_ATTRIBUTION = word_pattern(r"(?i)(?:\b(?:sources?|nguồn)[*_]{0,2}:|←|\b<reports.attribution>\b)([^.;()\[\]|]{2,120})")
_NAME_DIVIDER = pattern(r"[,(:;|—–]|\. | - ")
_STANDARD = pattern(r"\b[A-Z]{2,6}[ -]?[A-Z]?\d{2,6}\b")
_ACRONYM = pattern(r"\b[A-Z]{3,8}\b")
_LONGEST_NAME = 6
Words = tuple[str, ...]


class Citations:
    """A source is cited by its number, its address, its name, or its author and year."""

    def __init__(self, sources: Sequence[Cited]) -> None:
        entries = [entry for source in sources for entry in source.entries]
        self._labels = {entry.label for entry in entries if entry.label}
        # A source may carry its number at the end.
        self._labels.update(label for entry in entries for label in labels_in(entry.text))
        self._labels = self._labels or {str(number + 1) for number in range(len(sources))}
        self._addresses = {address for entry in entries for address in addresses(entry.text)}
        self._names: set[Words] = set()
        self._short_names: set[Words] = set()
        self._authors: set[tuple[str, str]] = set()
        for entry in entries:
            self._learn(plain_name(entry.name), entry.text)

    def _learn(self, name: str, text: str) -> None:
        pieces = [piece for piece in map(words, _NAME_DIVIDER.split(name)) if piece and not piece[0].isdigit()]
        self._names.update(piece[:_LONGEST_NAME] for piece in pieces[:1] if len(piece) > 1)
        self._names.update(piece[:_LONGEST_NAME] for piece in pieces if len(piece) > 2)
        self._names.update(map(words, _STANDARD.findall(name)))
        self._short_names.update(pieces[:2], (piece[:2] for piece in pieces[:1]), map(words, _ACRONYM.findall(name)))
        self._authors.update((piece[0], year) for piece in pieces[:1] for year in YEAR.findall(text))

    def cited_in(self, text: str) -> bool:
        if self._labels.intersection(labels_in(text)) or self._addresses & addresses(text):
            return True
        found = words(text)
        if not self._names.isdisjoint(_runs(found)):
            return True
        years = [(index, word) for index, word in enumerate(found) if len(word) == 4 and word.isdigit()]
        if any((word, year) in self._authors for index, year in years for word in found[max(index - 5, 0) : index]):
            return True
        pointers = (*BRACKETED.findall(text), *_ATTRIBUTION.findall(text))
        return any(not self._short_names.isdisjoint(_runs(words(pointer))) for pointer in pointers)


def is_attribution(text: str) -> bool:
    """Whether a paragraph only says where a table or a list came from."""
    return words(text)[:1] in {words(word) for word in word_list("source-words")}


def _runs(found: Words) -> Iterator[Words]:
    return (found[start : start + size] for start in range(len(found)) for size in range(1, _LONGEST_NAME + 1))
