"""Near matches among many names, at a bounded cost for each question."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from skill_lint.text.wording import nearest

_FEW = 60
_NEIGHBOURS = 8


class NearNames:
    """A misspelling keeps either its start or its end, so it sorts next to its original forwards or backwards."""

    def __init__(self, names: Iterable[str]) -> None:
        self._forwards = sorted(set(names))
        self._backwards = sorted(name[::-1] for name in self._forwards)
        self._answers: dict[tuple[str, float], str | None] = {}

    def nearest(self, word: str, cutoff: float = 0.8) -> str | None:
        if (word, cutoff) not in self._answers:
            self._answers[word, cutoff] = nearest(word, self.shortlist(word), cutoff)
        return self._answers[word, cutoff]

    def shortlist(self, word: str) -> Sequence[str]:
        """The names that are worth comparing with `word`: all of them, if they are few."""
        if len(self._forwards) <= _FEW:
            return self._forwards
        return [*_around(self._forwards, word), *(name[::-1] for name in _around(self._backwards, word[::-1]))]


def _around(names: list[str], word: str) -> list[str]:
    index = bisect_left(names, word)
    return names[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
