"""Compare words and headings, whatever their case, accents, numbering and decoration."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import skill_lint_schemas
from skill_lint.text.normal_forms import normalize
from skill_lint.text.patterns import pattern
from skill_lint.text.words import word_pattern, word_set

LANGUAGES = ("en", "vi")
URL = pattern(r"(?:https?://|www\.)[^\s<>)\]|]+")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′´＇", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
)
_WORD = pattern(r"[^\W_]+")
_MARKS = pattern("[\u0300-\u036f]")
_NUMBERING = word_pattern(r"^\W*(?:(?i:<reports.numbered>) )?(?:\d+(?:\.\d+)*[.):]?|[IVX]+[.):]|[A-Z][.)])\s+")
_ASIDE = pattern(r"\(([^()]*)\)")
_DIVIDER = pattern(r"[/|:—–]| - ")


def language_data(language: str | None) -> Any:
    """The labels and words of a language; English for one that is not known."""
    return skill_lint_schemas.load(f"languages/{language if language in LANGUAGES else 'en'}.json")


def typed(text: str) -> str:
    """As on a plain keyboard: quotes, dashes, spaces and composed letters each have one spelling."""
    return normalize("NFKC", text.translate(_TYPOGRAPHY))


def folded(text: str) -> str:
    """For finding a term: accents count, but case, line breaks and typography do not."""
    return lowered(typed(text))


def lowered(text: str) -> str:
    """For comparing prose: accents count, but case and line breaks do not."""
    return " ".join(normalize("NFC", text).casefold().split())


@lru_cache(maxsize=8192)
def words(text: str) -> tuple[str, ...]:
    """The words, without case, accents or a plural `s`."""
    found = (word for word in _WORD.findall(lowered(text)) if word.isascii() or len(word) > 1)
    plain = (_MARKS.sub("", normalize("NFD", word)).replace("đ", "d") for word in found)
    return tuple(
        word.removesuffix("s") if len(word) > 3 else word for word in plain if word not in word_set("reports.fillers")
    )


def has_phrase(text: str, phrases: Iterable[str]) -> bool:
    spaced = f" {' '.join(words(text))} "
    return any(phrase in spaced for phrase in _spaced(tuple(phrases)))


@lru_cache(maxsize=256)
def _spaced(phrases: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f" {' '.join(words(phrase))} " for phrase in phrases if words(phrase))


def is_phrase(text: str, phrases: Iterable[str]) -> bool:
    return words(text) in map(words, phrases)


def bare_title(title: str) -> str:
    """A heading without its number and its brackets."""
    return _ASIDE.sub("", _NUMBERING.sub("", title)).strip() or title


@lru_cache(maxsize=4096)
def title_forms(title: str) -> tuple[frozenset[str], ...]:
    """The words of the whole heading, then of each name in it: `Verdict / Conclusion (Kết luận)` has three."""
    bare = bare_title(title)
    names = (frozenset(words(name)) for name in (*_DIVIDER.split(bare), *_ASIDE.findall(title)))
    return (frozenset(words(bare)), *filter(None, names))


@lru_cache(maxsize=16384)
def likeness(first: str, second: str) -> float:
    """1 for the same heading, 0.5 or more for what may be another wording of it, and else 0."""
    ours, theirs = title_forms(first), title_forms(second)
    if ours[0] == theirs[0]:
        return float(bool(ours[0]))
    best = max(_overlap(one, other) for one in ours for other in theirs)
    return 0.4 + 0.4 * best + 0.1 * _overlap(ours[0], theirs[0]) if best else 0


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    share = len(one & other) / (len(one | other) or 1)
    return share if share >= (0.5 if one <= other or other <= one else 0.6) else 0
