"""Find terms and quantities in text."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from skill_lint.gates.words import folded
from skill_lint.text.patterns import pattern
from skill_lint.text.words import word_pattern

_NUMBER = r"(?<![\w.,:])[-−]?\d{1,15}(?:[.,]\d{1,15}){0,5}"
_QUANTITY = pattern(rf"\s*+({_NUMBER})\s*+([^\d\s.,:].*)?")
_DENIED = word_pattern(
    r"(?:(?<![^\W_])|(?=n't))<reports.negations>(?:-|[ *_`\"']{1,6}(?:<reports.after-negation>[ *_`\"']{1,6}){0,3})\Z"
)
_ANSWERED_NO = word_pattern(r"[*_]{0,2}[:?][ *_]{1,5}<reports.negations>[*_]{0,2}(?:[.,;!]|\Z)")
_THOUSANDS = pattern(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")


class Quantity(NamedTuple):
    amount: float
    unit: str

    def __str__(self) -> str:
        return f"{self.amount:g} {self.unit}".strip()


def term_pattern(term: str, *, whole: bool = False) -> re.Pattern[str]:
    """A term starts where a word does: `risk` is in `risks`, but `safe` is not in `unsafe`."""
    term = folded(term)
    start = r"(?<![^\W_])" if term[:1].isalnum() else ""
    end = r"(?![^\W_])" if whole and term[-1:].isalnum() else ""
    first, _, rest = term.partition(" ")
    # Atomic and bounded, since a word may itself be made of the characters that separate words.
    later = "".join(rf"(?>[\s*_]{{1,200}}?{re.escape(word)})" for word in rest.split())
    return re.compile(start + re.escape(first) + later + end, re.IGNORECASE)


def named_in(text: str, wordings: Sequence[Sequence[str]], *, affirmed: bool = False) -> list[int]:
    """Which values the text names, in its order. `Not Recommended` does not also name `Recommended`.

    With `affirmed`, one that the text denies is left out.
    """
    text = folded(text)
    found = [
        (match.start(), -match.end(), index)
        for index, names in enumerate(wordings)
        for name in names
        if name.strip()
        for match in term_pattern(name, whole=True).finditer(text)
    ]
    named, done = [], 0
    for start, end, index in sorted(found):
        if start >= done:
            done = -end
            if not (affirmed and (_DENIED.search(text, max(start - 60, 0), start) or _ANSWERED_NO.match(text, done))):
                named.append(index)
    return list(dict.fromkeys(named))


def quantity_of(value: Any) -> Quantity | None:
    """From a number, from text such as `1.2 m`, or from an object with `value` and `unit`."""
    if isinstance(value, dict):
        inner = quantity_of(value.get("value"))
        return inner and Quantity(inner.amount, str(value.get("unit") or inner.unit))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Quantity(value, "") if abs(value) < 1e300 else None
    found = _QUANTITY.fullmatch(value) if isinstance(value, str) else None
    amount = _amount(found[1]) if found else math.nan
    return Quantity(amount, (found[2] or "").strip()) if found and not math.isnan(amount) else None


def quantity_pattern(unit: str) -> re.Pattern[str]:
    """A number, or the two ends of a range, before a unit. Without a unit, any number but a citation or a time."""
    tail = rf"[ \u00a0*]{{0,3}}{re.escape(unit)}(?![\w/])" if unit else r"(?![\w\]:]|[.,]\d)"
    return re.compile(rf"(?<!\[)({_NUMBER})(?: ?[-–] ?(\d{{1,15}}(?:[.,]\d{{1,15}})?))?(?={tail})")


def quantities_in(text: str, unit: str) -> Iterator[Quantity]:
    for found in quantity_pattern(unit).findall(text):
        amounts = (_amount(number) for number in found if number)
        yield from (Quantity(amount, unit) for amount in amounts if not math.isnan(amount))


def _amount(written: str) -> float:
    """A comma groups thousands where it can, and else is a decimal mark."""
    written = written.replace("−", "-")
    try:
        return float(written.replace(",", "" if _THOUSANDS.fullmatch(written) else "."))
    except ValueError:
        return math.nan
