"""Estimate token counts without a tokenizer, from the kinds of bytes in a text.

benchmarks/tokens.py fits the weights and measures their error.
"""

from typing import NamedTuple

from skill_lint.model.facts import Fact
from skill_lint.model.roles import HARNESS_ROLES
from skill_lint.syntax.document import Document

# A character outside ASCII is known by the first byte of its UTF-8 form.
_KINDS = {
    "a": range(ord("a"), ord("z") + 1),
    "A": range(ord("A"), ord("Z") + 1),
    "0": b"0123456789",
    ".": b"!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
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
_ASCII_AND_CONTINUATIONS = bytes(range(0xC2))
# Tokens for each occurrence. Rules and table borders are long runs of signs, which take few tokens.
_WEIGHTS = {
    b"a": 0.08,
    b"A": 0.436,
    b"0": 1.391,
    b".": 0.944,
    b"\n": 0.421,
    b" a": 0.637,
    b"....": -3.148,
    b"s--s--": -3.709,
}
_WIDE_WEIGHTS = {
    b"e": 1.265,
    b"c": 0.307,
    b"r": 0.35,
    b"i": 0.502,
    b"v": 0.191,
    b"s": 2.204,
    b"j": 0.661,
    b"h": 1.004,
    b"k": 0.677,
    b"x": 4.375,
}
_ALL_WEIGHTS = _WEIGHTS | _WIDE_WEIGHTS


def token_features(content: bytes) -> dict[bytes, int]:
    """How often each thing that has a weight occurs in UTF-8 text."""
    kinds = content.translate(_TO_KINDS, b"\r")
    wide = b"" if content.isascii() else content.translate(_TO_KINDS, _ASCII_AND_CONTINUATIONS)
    return {run: kinds.count(run) for run in _WEIGHTS} | {kind: wide.count(kind) for kind in _WIDE_WEIGHTS}


def estimate_tokens(text: str | bytes) -> int:
    """The same whichever line endings the text has."""
    content = text.encode(errors="replace") if isinstance(text, str) else text
    estimate = sum(count * _ALL_WEIGHTS[feature] for feature, count in token_features(content).items())
    return max(round(estimate), 1) if content and not content.isspace() else 0


class FileTokens(NamedTuple):
    frontmatter: int
    body: int


def _file_tokens(document: Document) -> FileTokens:
    text, start = document.text, document.body.start
    return FileTokens(estimate_tokens(text[document.source.start : start]), estimate_tokens(text[start:]))


TOKENS = Fact("tokens", HARNESS_ROLES, _file_tokens)
