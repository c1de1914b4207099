"""Estimate token counts without a tokenizer, from the kinds of bytes in a text.

benchmarks/tokens.py fits the weights and measures their error.
"""

from string import ascii_lowercase, ascii_uppercase, digits, punctuation
from typing import NamedTuple

from skill_lint.model.facts import Fact
from skill_lint.model.roles import HARNESS_ROLES
from skill_lint.parsing.document import Document

# A character outside ASCII is known by the first byte of its UTF-8 form.
_KINDS = {
    "a": ascii_lowercase.encode(),
    "A": ascii_uppercase.encode(),
    "0": digits.encode(),
    ".": punctuation.encode(),
    "\n": b"\n",
    "-": range(0x80, 0xC0),  # the later bytes of a character
    "e": (0xC2, 0xC3),  # accented letters of western Europe
    "c": range(0xCE, 0xD8),  # Greek, Cyrillic, Hebrew
    "r": range(0xD8, 0xE0),  # Arabic
    "i": (0xE0,),  # Indic, Thai
    "v": (*range(0xC4, 0xCE), 0xE1),  # other Latin letters, such as the Vietnamese
    "s": (0xE2,),  # dashes, arrows, box drawing
    "j": (0xE3,),  # kana
    "h": range(0xE4, 0xEA),  # Han
    "k": range(0xEA, 0xF0),  # Hangul
    "x": range(0xF0, 0x100),  # emoji
}
_KIND_OF = {byte: ord(kind) for kind, members in _KINDS.items() for byte in members}
_TO_KINDS = bytes(_KIND_OF.get(byte, ord(" ")) for byte in range(256))
# Rules and table borders are long runs of one sign, which take few tokens.
_FEATURES = (b"a", b"A", b"0", b".", b"\n", b" a", b"....", b"s--s--")
_WIDE_FEATURES = (b"e", b"c", b"r", b"i", b"v", b"s", b"j", b"h", b"k", b"x")
_ASCII_AND_CONTINUATIONS = bytes(range(0xC2))
WEIGHTS = (
    0.08,
    0.436,
    1.4,
    0.945,
    0.418,
    0.64,
    -3.143,
    -3.674,
    1.26,
    0.307,
    0.35,
    0.502,
    -0.236,
    2.19,
    0.661,
    1.004,
    0.677,
    4.383,
)


def token_features(content: bytes) -> list[int]:
    """How often each thing that has a weight occurs in UTF-8 text."""
    kinds = content.translate(_TO_KINDS, b"\r")
    wide = b"" if content.isascii() else content.translate(_TO_KINDS, _ASCII_AND_CONTINUATIONS)
    return [*map(kinds.count, _FEATURES), *map(wide.count, _WIDE_FEATURES)]


def estimate_tokens(text: str | bytes) -> int:
    """The same whichever line endings the text has."""
    content = text.encode(errors="replace") if isinstance(text, str) else text
    estimate = sum(count * weight for count, weight in zip(token_features(content), WEIGHTS, strict=True))
    return max(round(estimate), 1) if content and not content.isspace() else 0


class FileTokens(NamedTuple):
    frontmatter: int
    body: int


def _file_tokens(document: Document) -> FileTokens:
    text, start = document.text, document.body.start
    return FileTokens(estimate_tokens(text[document.source.start : start]), estimate_tokens(text[start:]))


TOKENS = Fact("tokens", HARNESS_ROLES, _file_tokens, lambda stored: FileTokens(*stored))
