"""Small pieces of messages."""

from collections.abc import Iterable

from skill_lint.text.credentials import masked


def nearest(word: str, candidates: Iterable[str], cutoff: float = 0.8) -> str | None:
    """The candidate that `word` is most probably a misspelling of."""
    from rapidfuzz import fuzz, process

    # Of two that are equally similar, the one that sorts last wins.
    by_folded = {candidate.lower(): candidate for candidate in sorted(candidates) if candidate != word}
    choices = sorted(by_folded, reverse=True)
    # In per cent, less a margin for rounding.
    least = max(cutoff * 100 - 1e-4, 0)
    match = process.extractOne(word.lower()[:200], choices, scorer=fuzz.ratio, score_cutoff=least)
    return by_folded[match[0]] if match else None


def did_you_mean(word: str, candidates: Iterable[str], cutoff: float = 0.7) -> str:
    """A sentence that offers the nearest candidate, or an empty string."""
    match = nearest(word, candidates, cutoff)
    return f"Did you mean {quoted(match)}?" if match else ""


def quoted(value: object, limit: int = 80) -> str:
    """Repository text for use in a message: one line, shortened, in backticks."""
    text = " ".join(masked(str(value)).split())
    return f"`{text[: limit - 3]}...`" if len(text) > limit else f"`{text}`"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def has_same_letters(one: str, other: str) -> bool:
    """Whether two keys differ only in case, punctuation and the order of letters."""
    return sorted(filter(str.isalnum, one.lower())) == sorted(filter(str.isalnum, other.lower()))
