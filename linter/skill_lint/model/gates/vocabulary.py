"""Which headings U2 takes for a disclosure and for a recommendation, in templates and in reports alike."""

from collections.abc import Iterable

from skill_lint.text.normal_forms import normalize
from skill_lint.text.patterns import pattern
from skill_lint.text.words import word_list

_WORD = pattern(r"[^\W\d_]+")


def heading_words(heading: str) -> str:
    """A heading in lower case, without its numbering, emoji and punctuation."""
    return " ".join(_WORD.findall(normalize("NFC", heading).lower()))


def mentions(heading: str, words: Iterable[str]) -> bool:
    """Whether a heading has one of the words or phrases, or its plural."""
    padded = f" {heading_words(heading)} "
    return any(f" {word} " in padded or f" {word}s " in padded for word in map(heading_words, words))


def is_disclosure(heading: str) -> bool:
    return mentions(heading, word_list("headings.disclosure"))


def is_recommendation(heading: str) -> bool:
    """A verdict in the summary is not the recommendation, nor is "Disclosure before the verdict"."""
    is_aside = is_disclosure(heading) or mentions(heading, word_list("headings.plain-summary"))
    return mentions(heading, word_list("headings.recommendation")) and not is_aside
