"""Unicode normalisation in linear time."""

import unicodedata
from typing import Literal

from skill_lint.text.patterns import pattern

_LONGEST_RUN = 100
# Combining marks are no word characters, but for two half-width kana that decompose into one.
_RUN_OF_MARKS = pattern(rf"((?:[^\w\x00-\x7f]|[\uff9e\uff9f]){{{_LONGEST_RUN}}})")


def normalize(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    """Python sorts a run of combining marks in quadratic time, so one that no language has is taken in pieces."""
    if len(text) <= _LONGEST_RUN or text.isascii():
        return unicodedata.normalize(form, text)
    return "".join(unicodedata.normalize(form, piece) for piece in _RUN_OF_MARKS.split(text))
