"""Split text in any script into words and keywords."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from skill_lint.text.normal_forms import normalize
from skill_lint.text.patterns import pattern
from skill_lint.text.words import languages, word_set

# Thai, Lao, kana and Han are written without spaces, so each character stands for a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
# `\w` leaves out combining marks, which are the vowels of the Indic scripts.
_MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"
_WORD = pattern(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[{_MARKS}])++(?:\+\+|#(?!\w))?")
_LATIN_WORD = pattern(r"[^\W_]++(?:\+\+|#(?!\w))?")
_NOT_LATIN = pattern("[^\x00-\u02ff\u1e00-\u206f]")
_UNSPACED_RUN = pattern(f"[{_UNSPACED}]+")
# Writers of Arabic and Hebrew may leave out the vowel points.
_POINTS = pattern("[\u0591-\u05bd\u0640\u064b-\u065f\u0670]")
_ARABIC_ARTICLE = pattern("^[وبفك]?ال(?=...)")


def words(text: str) -> list[str]:
    """In order, without case or punctuation. `C++` and `C#` keep their signs."""
    text = _folded(text)
    if _is_latin(text):
        return _LATIN_WORD.findall(text)
    return _WORD.findall(_POINTS.sub("", text))


def keywords(text: str) -> dict[str, str]:
    """Each keyword's stem, with the first word that had it. A script without spaces gives pairs of characters."""
    found = words(text)
    dropped = _stop_words(frozenset(found))
    kept = [word for word in found if word not in dropped]
    if not text.isascii() and not _is_latin(folded := _folded(text)) and (runs := _UNSPACED_RUN.findall(folded)):
        kept = [*(word for word in kept if not _UNSPACED_RUN.match(word)), *_pairs(runs)]
    stems: dict[str, str] = {}
    for word in kept:
        stems.setdefault(stem_of(word), word)
    return stems


def _is_latin(text: str) -> bool:
    return text.isascii() or not _NOT_LATIN.search(text)


def _folded(text: str) -> str:
    return normalize("NFKC", text).casefold()


def _pairs(runs: list[str]) -> Iterator[str]:
    for run in runs:
        yield from map("".join, pairwise(run)) if len(run) > 1 else run


@lru_cache(maxsize=20_000)
def stem_of(word: str) -> str:
    """Enough for `tides` to meet `tide` and `planning` to meet `plan`. A stem need not be a word."""
    if word[0] >= "\u0600":
        return _ARABIC_ARTICLE.sub("", word)
    if len(word) > 4 and word.endswith(("ies", "ied")):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")):
        word = word[:-1]
    for ending in ("ing", "ed"):
        rest = word.removesuffix(ending)
        if rest != word and len(rest) > 2 and any(vowel in rest for vowel in "aeiouy") and not word.endswith("eed"):
            word = rest[:-1] if len(rest) > 3 and rest[-1] == rest[-2] and rest[-1] not in "lsfz" else rest
            break
    return word.removesuffix("e") if len(word) > 3 else word


def _stop_words(present: frozenset[str]) -> set[str]:
    """Those `in-context` mean something in English, so they go only beside another stop word of their language."""
    dropped: set[str] = set()
    for language in languages():
        if found := present & word_set("stop-words.always", language):
            dropped |= found | (present & word_set("stop-words.in-context", language))
    return dropped
