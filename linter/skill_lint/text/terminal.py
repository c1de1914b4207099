"""Text for a terminal or a CI log: harmless and measured."""

import unicodedata

from skill_lint.text.patterns import pattern

_INVISIBLE = pattern(
    "[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff\U000e0000-\U000e007f]"
)
# GitHub's runner obeys `##[` anywhere in a line, and `::` at the start of one.
_LEADING_COMMAND = pattern(r"^(\s*):(?=:)")


def _escape(character: str) -> str:
    code = ord(character)
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"


def printable(text: str) -> str:
    """One line in which control characters, hidden characters and workflow commands are spelt as escapes."""
    if not text.isprintable():
        text = _INVISIBLE.sub(lambda found: _escape(found[0]), text)
    if "::" in text:
        text = _LEADING_COMMAND.sub(r"\1\\x3a", text)
    return text.replace("##[", "##\\x5b")


def width(text: str) -> int:
    """The columns that a terminal gives to printable text."""
    if text.isascii():
        return len(text)
    visible = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)
