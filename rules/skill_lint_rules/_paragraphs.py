"""The text round a place, as far as the nearest empty line."""

from skill_lint.api import pattern

_GAP = pattern(r"\n\r?\n")


def paragraph_before(text: str, offset: int, reach: int) -> str:
    return _GAP.split(text[max(offset - reach, 0) : offset])[-1]


def paragraph_after(text: str, offset: int, reach: int) -> str:
    return _GAP.split(text[offset : offset + reach])[0]
