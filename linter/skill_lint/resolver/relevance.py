"""How well a plain skill's name and description answer a query, by Okapi BM25.

The libraries for it all bring NumPy. benchmarks/triggers.py measures the result.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from math import log

from skill_lint.model.descriptions import description_of, triggers_of
from skill_lint.model.graph.types import Vertex
from skill_lint.model.keywords import keywords, stem_of, words
from skill_lint.text.patterns import pattern
from skill_lint.text.words import word_pattern

_SATURATION = 0.6  # k1
_LENGTH_WEIGHT = 0.75  # b
_NAME_WEIGHT = 2
# Among a handful of skills no word would be rare, though a user has others installed too.
_LEAST_SKILLS = 20
_SENTENCE_END = pattern(r"(?<=[.!?])\s")
_EXCLUSION = word_pattern(r"(?i)\b<descriptions.exclusions>\b")


def invitation_of(skill: Vertex) -> str:
    """The description, less the end of each sentence that says when not to use the skill."""
    sentences = _SENTENCE_END.split(description_of(skill.member))
    return " ".join(_EXCLUSION.split(sentence, maxsplit=1)[0] for sentence in sentences)


class Relevance:
    def __init__(self, skills: Collection[Vertex]) -> None:
        self._names = {skill: keywords(skill.name) for skill in skills}
        self._counts = {skill: _counts(skill) for skill in skills}
        self._holders = Counter(stem for skill in skills for stem in {*self._names[skill], *self._counts[skill]})
        self._total = max(len(skills), _LEAST_SKILLS)
        self._mean_length = sum(counts.total() for counts in self._counts.values()) / max(len(skills), 1)

    def of(self, skill: Vertex, stems: Collection[str]) -> tuple[float, list[str]]:
        """From 0 to 1, with the stems that count. One word of the description alone is taken for chance."""
        name, counts = self._names[skill], self._counts[skill]
        shared = [stem for stem in stems if stem in name or stem in counts]
        if len(shared) < 2 and name.keys().isdisjoint(shared):
            return 0.0, []
        length = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * counts.total() / (self._mean_length or 1)
        frequencies = {stem: counts[stem] / length + _NAME_WEIGHT * (stem in name) for stem in shared}
        score = self._bm25(frequencies)
        return score / (score + 1), shared

    def _bm25(self, frequencies: Mapping[str, float]) -> float:
        """In units of one word that no other skill has, so that a score means the same in any repository."""
        weights = (
            self._rarity(self._holders[stem]) * frequency * (_SATURATION + 1) / (frequency + _SATURATION)
            for stem, frequency in frequencies.items()
        )
        return sum(weights) / self._rarity(1)

    def _rarity(self, holders: int) -> float:
        return log(1 + (self._total - holders + 0.5) / (holders + 0.5))


def _counts(skill: Vertex) -> Counter[str]:
    text = "\n".join((invitation_of(skill), *(trigger.node.raw for trigger in triggers_of(skill.member))))
    every = Counter(map(stem_of, words(text)))
    return Counter({stem: every[stem] or 1 for stem in keywords(text)})
