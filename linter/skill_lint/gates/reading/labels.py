"""Citations by number."""

from skill_lint.text.patterns import pattern

_LABEL = r"\^?[A-Za-z]{0,3}-?\d{1,4}"
_AND = r"(?: ?[,;–-] ?| (?:and|&|và) )"
_DETAIL = r"(?:[,;:] (?i:pp?\.|§|tier|table|section) ?[\w.–-]{1,12})?"
_NUMBERED = pattern(
    rf"\[(?i:(?:source|ref|nguồn)s?[.:]? )?({_LABEL}(?:{_AND}{_LABEL}){{0,20}}|\^[\w-]{{1,40}}){_DETAIL}\\?\]"
    r"|(?:<sup>|【|\(#)(\d{1,4}(?:, ?\d{1,4}){0,20})(?:</sup>|】|\))"
    r"|\((?i:(?:source|ref|nguồn)s?[.:]?) #?(\d{1,4}(?:, ?\d{1,4}){0,20})\)|\(([A-Z]\d{1,3})\)"
)
# After a short word, such as `cm²`, it is a power.
_RAISED = pattern(r"(?:(?<=[.,;:)])|(?<=[^\W\d]{5}))[⁰¹²³⁴-⁹]{1,3}")
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_ONE_LABEL = pattern(r"\^([\w-]+)|([A-Za-z]{1,3}-?\d+|\d+)")
_TIER_OR_YEAR = pattern(r"t[1-4]|(?:19|20)\d\d")


def labels_in(text: str) -> list[str]:
    """`[1]`, `[2, 3]`, `[^note]`, `[S1]`, `(Source 4)` and a raised number all give labels."""
    if not text.isascii():
        text = _RAISED.sub(lambda raised: f"[{raised[0].translate(_LOWERED)}]", text)
    found = (note or label for groups in _NUMBERED.findall(text) for note, label in _ONE_LABEL.findall("".join(groups)))
    return [label.lower() for label in found if not _TIER_OR_YEAR.fullmatch(label.lower())]
