"""Gate ids, alone and in lists such as `U1–U6 + G1, G2`."""

import re

from skill_lint.text.patterns import pattern

UNIVERSAL = {
    "U1": "At least 3 distinct sources, one of them authoritative",
    "U2": "The disclosure precedes the recommendation",
    "U3": "Every source has a tier",
    "U4": "The report is in the requested language",
    "U5": "Every section of the output template is there",
    "U6": "Every claim cites a source or is marked as judgment",
}
ID = r"(?:[UG][1-9][0-9]{0,2}[a-z]?|G-[A-Z][A-Z0-9]{1,20}(?:-[A-Z0-9]{1,20}){0,3})"
# An en dash that was decoded as Windows-1252 still joins a range.
DASH = r"(?:[-–—]|â€[“”]|\.\.\.?|…)"
_RANGE_END = rf"(?:{DASH}(?=[0-9])|{DASH}(?=[UG])| (?:–|to|through) (?=[UG]))(?P<last>[UG]?[0-9]{{1,3}})"
ID_OR_RANGE = pattern(rf"(?<![A-Za-z0-9_])(?P<first>{ID})(?:{_RANGE_END})?(?![A-Za-z0-9_]|\.[0-9])")
NEAR_ID = r"(?:[UG]{1,2}[-_ ]?[0-9]{0,3}|[ug][-_]?[0-9]{1,3}|[0-9]{1,2}[UG]|[UG][IlO]|[UG][0-9]{1,3}[-–][UG]?)"
NEARLY_AN_ID = pattern(NEAR_ID)
_MOST_IN_RANGE = 100


def expand(found: re.Match[str]) -> tuple[str, ...]:
    """The ids that a match of `ID_OR_RANGE` stands for; none if it is a range that makes no sense."""
    first, last = found["first"], found["last"]
    if not last:
        return (first,)
    if not first[1:].isdigit() or last[0] not in first[0] + "0123456789":
        return ()
    numbers = range(int(first[1:]), int(last.lstrip("UG")) + 1)
    return tuple(f"{first[0]}{number}" for number in numbers) if len(numbers) <= _MOST_IN_RANGE else ()
