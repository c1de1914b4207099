"""The many spellings of an evidence tier."""

from skill_lint.text.normal_forms import normalize
from skill_lint.text.patterns import pattern

_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4}
TIER = pattern(
    r"(?<![\w/.=-])(?:(?i:tier|evidence level|(?<!xếp )hạng|(?<!cung )cấp(?: độ)?|bậc|tầng)"
    r"[ _:=*`-]{0,5}T?(\d{1,2}|IV|I{1,3})"
    r"|T([1-4]))(?![^\W_]|[-–.]\d|-\w)"
)
_BARE = pattern(r"[\W_]{0,4}(\d{1,2}|IV|I{1,3})(?![^\W_]|[-–.]\d)")


def tier_in(text: str) -> int | None:
    """`Tier 1`, `tier_1`, `T1`, `Tier I` or `Hạng 1`, anywhere in the text. A word wins over a bare `T`."""
    found = TIER.findall(normalize("NFC", text))
    spelt = next((word for word, _ in found if word), found[0][1] if found else None)
    return None if spelt is None else _number(spelt)


def tier_of(value: object) -> int | None:
    """A value that is known to be a tier, where a bare number will do."""
    bare = _BARE.match(str(value).strip())
    return _number(bare[1]) if bare else tier_in(str(value))


def _number(spelt: str) -> int:
    return _ROMAN.get(spelt) or int(spelt)
