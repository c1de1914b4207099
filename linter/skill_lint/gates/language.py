"""Tell English from Vietnamese, and both from other languages."""

from collections import Counter
from functools import cache

from skill_lint.gates.words import LANGUAGES, URL, language_data, lowered, words
from skill_lint.text.normal_forms import normalize
from skill_lint.text.patterns import pattern
from skill_lint.text.words import word_list

OTHER = "other"
_LETTERS = pattern(r"[^\W\d_]+")
_VIETNAMESE_LETTER = pattern("[ăđĩũơư\u1ea0-\u1ef9]")
# These also occur in French and Portuguese, so they count only in a word of Vietnamese shape.
_VIETNAMESE_SYLLABLE = pattern("[bcdghklmnpqrstvx]{1,3}[aeiouy]?[àáãâèéêìíòóõôùúý][aiouy]?(?:ng|nh|ch|[cmnpt])")
_OTHER_SCRIPT = pattern("[\u0400-\u0dff\u0e00-\u10ff\u3040-\u9fff\uac00-\ud7af]")


def language_code(name: str) -> str:
    """`Vietnamese`, `Tiếng Việt` and `vi-VN` are all `vi`."""
    named = (code for code in LANGUAGES if words(name) in map(words, language_data(code)["names"]))
    return next(named, lowered(name).replace("_", "-").partition("-")[0])


def detect_language(text: str) -> str | None:
    """`en` or `vi`; None for another language, or for too little text."""
    language = language_of(text)
    return None if language == OTHER else language


def language_of(text: str) -> str | None:
    """Like `detect_language`, but another language is `OTHER`."""
    votes: Counter[str] = Counter()
    for word in _LETTERS.findall(normalize("NFC", URL.sub(" ", text))):
        if language := _language_of_word(word.lower()):
            # A name, such as Đà Nẵng, says little about the sentence around it.
            votes[language] += 1 if word[0].isupper() else 4 * (len(word) // 4 + 1 if language == OTHER else 1)
    return votes.most_common(1)[0][0] if votes else None


def _language_of_word(word: str) -> str | None:
    if known := _common_words().get(word):
        return known
    if word.isascii():
        return None
    if _VIETNAMESE_LETTER.search(word) or _VIETNAMESE_SYLLABLE.fullmatch(word):
        return "vi"
    return OTHER if _OTHER_SCRIPT.search(word) else None


@cache
def _common_words() -> dict[str, str]:
    known = {word: code for code in LANGUAGES for word in language_data(code)["common-words"]}
    return dict.fromkeys(word_list("reports.telltales"), OTHER) | known
