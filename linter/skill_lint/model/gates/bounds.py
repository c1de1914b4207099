"""One spelling for each bound, so that `at least three`, `3+` and `more than 2` are read alike."""

from skill_lint.text.words import word_list, word_pattern

NUMBER = r"(?P<number>[0-9]{1,3}|one|<gates.numbers>)\b"

_AT_MOST = word_pattern(rf"(?i)(?<!\w)<gates.at-most> ?{NUMBER}")
_AT_LEAST = word_pattern(rf"(?i)(?<!\w)<gates.at-least> ?{NUMBER}")
_ABOVE = word_pattern(rf"(?i)(?<!\w)<gates.above> ?{NUMBER}")
_OR_MORE = word_pattern(rf"(?i)(?<![\w.≥–-]){NUMBER} ?<gates.or-more>")


def with_plain_bounds(text: str) -> str:
    """Each bound as `≥3` or `≤3`."""
    text = _AT_MOST.sub(r"≤\g<number>", text)
    text = _AT_LEAST.sub(r"≥\g<number>", text)
    text = _ABOVE.sub(lambda found: f"≥{number_of(found['number']) + 1}", text)
    return _OR_MORE.sub(r"≥\g<number>", text)


def number_of(written: str) -> int:
    return int(written) if written.isdigit() else ("one", *word_list("gates.numbers", "en")).index(written.lower()) + 1
