"""Tell a name that is meant as a skill from English that looks like one."""

from skill_lint.text.patterns import pattern
from skill_lint.text.words import word_pattern

_ENGLISH = word_pattern(
    r"sub-(?:<graph.after-sub>s?(?:-<graph.after-sub-endings>)?|(?:<graph.after-sub-measures>|\d)[\w-]*)"
)
_ASIDE = word_pattern(r"(?i)\b<graph.aside>\b|\be\.g\.")
_SENTENCE_END = pattern(r"[\r\n]|(?<!e\.g)\. ")
_ORDER = word_pattern(
    r"(?i)\b(?:(?P<invoke><graph.invoke>)|<graph.run>|<graph.use>)(?: the)?(?: sub-skill:?)?[ *`]{1,5}\Z"
)
_REACH = 200


def is_english(name: str) -> bool:
    """Such as `sub-skill` and `sub-10-minute`."""
    return _ENGLISH.fullmatch(name) is not None


def is_aside(text: str, start: int) -> bool:
    """Whether the sentence is about a skill of another harness, or of the past or the future, and runs none."""
    before = _SENTENCE_END.split(text[max(start - _REACH, 0) : start])[-1]
    return not _ORDER.search(before) and _ASIDE.search(before) is not None


def is_invoked(text: str, start: int) -> bool:
    """People also run and call things that are no skills, but they invoke only skills."""
    order = _ORDER.search(text, max(start - 32, 0), start)
    return bool(order and order["invoke"])
