"""Tell a misspelt name from one that is merely similar."""

from collections.abc import Collection
from itertools import islice

from skill_lint.api import pattern
from skill_lint.toolkit import nearest

_SEPARATOR = pattern(r"[-_ ]")
_COUNTER = pattern(r"[0-9]+")
_MOST_COMPARED = 200
_OPPOSITES = (("min", "max"), ("in", "out"), ("en", "vi"), ("pre", "post"), ("", "un"), ("", "non"))


def _folded(name: str) -> str:
    return _SEPARATOR.sub("", name).lower()


def near_miss(name: str, candidates: Collection[str], cutoff: float = 0.85) -> str | None:
    """`userId` misses `user_id` and `sorce` misses `source`; `tier1` does not miss `tier2`, nor `min_x` `max_x`."""
    by_folded = {_folded(candidate): candidate for candidate in islice(candidates, _MOST_COMPARED)}
    folded = _folded(name)
    match = folded if folded in by_folded else nearest(folded, by_folded, cutoff) or _swapped(folded, by_folded)
    if match is None or (match != folded and _is_counterpart(folded, match)):
        return None
    return by_folded[match]


def extension(name: str, candidates: Collection[str]) -> str | None:
    """The candidate that adds one word to a name of several, or drops it: `knowledge_base_entries`."""
    words = _SEPARATOR.split(name)
    for candidate in islice(candidates, _MOST_COMPARED):
        shorter, longer = sorted((words, _SEPARATOR.split(candidate)), key=len)
        if len(shorter) > 1 and shorter == longer[:-1]:
            return candidate
    return None


def _swapped(name: str, candidates: Collection[str]) -> str | None:
    swaps = (name[:index] + name[index + 1] + name[index] + name[index + 2 :] for index in range(len(name[:80]) - 1))
    return next((swap for swap in swaps if len(name) > 3 and swap in candidates), None)


def _is_counterpart(one: str, other: str) -> bool:
    pairs = ((a.replace(y, x, 1), b) for a, b in ((one, other), (other, one)) for x, y in _OPPOSITES)
    return _COUNTER.sub("", one) == _COUNTER.sub("", other) or any(a == b for a, b in pairs)
