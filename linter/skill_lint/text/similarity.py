"""The answer of `difflib.get_close_matches`, without its costly comparison for every candidate."""

from collections.abc import Iterable, Iterator


def most_similar(word: str, candidates: Iterable[str], cutoff: float) -> str | None:
    """Of two that are equally similar, the one that sorts last."""
    ceilings = sorted(_ceilings(word, candidates, cutoff), reverse=True)
    if not ceilings:
        return None
    from difflib import SequenceMatcher

    matcher = SequenceMatcher(b=word)
    best: tuple[float, str] | None = None
    for ceiling, candidate in ceilings:
        if best and (ceiling, candidate) < best:
            break
        matcher.set_seq1(candidate)
        scored = (matcher.ratio(), candidate)
        if scored[0] >= cutoff and (best is None or scored > best):
            best = scored
    return best[1] if best else None


def _ceilings(word: str, candidates: Iterable[str], cutoff: float) -> Iterator[tuple[float, str]]:
    """What difflib matches is a common subsequence, so the longest one limits its ratio."""
    places: dict[str, int] = {}
    for index, character in enumerate(word):
        places[character] = places.get(character, 0) | 1 << index
    for candidate in candidates:
        length = len(word) + len(candidate)
        if not length:
            yield 1.0, candidate
        elif 2 * min(len(word), len(candidate)) / length >= cutoff:
            # The usual table, with a row as the bits of one number: each zero adds one to the subsequence.
            row = -1
            for bits in filter(None, map(places.get, candidate)):
                matched = row & bits
                row = (row + matched) | (row - matched)
            if (ceiling := 2 * (~row).bit_count() / length) >= cutoff:
                yield ceiling, candidate
