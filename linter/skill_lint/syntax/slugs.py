"""Heading anchors, as GitHub makes them."""

import unicodedata

from skill_lint.text.patterns import pattern

_NOT_PLAIN = pattern(r"[^a-z0-9 _-]")
_SPACE_TO_HYPHEN = bytes.maketrans(b" ", b"-")
_ASCII_DROPPED = bytes(byte for byte in range(128) if not chr(byte).isalnum() and chr(byte) not in " _-")
_ALPHABETIC_SYMBOLS = ((0x24B6, 0x24E9), (0x1F130, 0x1F149), (0x1F150, 0x1F169), (0x1F170, 0x1F189))


def slug(text: str) -> str:
    """The anchor for a heading's rendered text, before repeats are numbered."""
    if text.isascii():
        return text.encode().lower().translate(_SPACE_TO_HYPHEN, _ASCII_DROPPED).decode()
    return _NOT_PLAIN.sub(lambda found: found[0] if _is_kept(found[0]) else "", text.lower()).replace(" ", "-")


def _is_kept(character: str) -> bool:
    category = unicodedata.category(character)
    if category == "So":
        return any(low <= ord(character) <= high for low, high in _ALPHABETIC_SYMBOLS)
    return category[0] in "LM" or category in ("Nd", "Nl", "Pc")


class Slugger:
    """Gives the anchors of one document's headings, in order."""

    def __init__(self) -> None:
        self._repeats: dict[str, int] = {}

    def anchor(self, text: str) -> str:
        base = result = slug(text)
        while result in self._repeats:
            self._repeats[base] += 1
            result = f"{base}-{self._repeats[base]}"
        self._repeats[result] = 0
        return result
