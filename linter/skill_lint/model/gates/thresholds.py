"""The numbers in a skill's words: how many sources, which tiers, and how many retries."""

from collections.abc import Iterator

from skill_lint.model.gates.bounds import NUMBER, number_of, with_plain_bounds
from skill_lint.model.gates.readings import GateReading, clauses
from skill_lint.text.patterns import pattern
from skill_lint.text.wording import counted
from skill_lint.text.words import word_pattern

_LONGEST_TEXT = 600
# Neither an upper bound, nor a tier, nor the end of a range.
_LEAST = rf"(?<![\w.≤–-])(?<!tier )(?<! or ){NUMBER}"
_SOURCES = word_pattern(rf"(?i){_LEAST} (?P<kind>(?:[^\W\d][\w/-]{{0,30}},? ){{0,3}}?)<gates.sources>\b")
_SOURCES_FIRST = word_pattern(rf"(?i)\A<gates.sources>(?: [a-z]{{1,10}})?:? ?≥{NUMBER}")
_AUTHORITATIVE = word_pattern(rf"(?i){_LEAST} (?:[a-z]{{1,8}} ){{0,3}}?(?:<gates.authoritative>|tier 1 ?[-–/] ?2)")
_IS_AUTHORITATIVE = word_pattern(r"(?i)<gates.authoritative>")
_TIERS = pattern(r"(?i)\btiers?(?: label)? \(?T?1 ?(?:[-–—]|â€.|to) ?T?([1-9])\b")
_RETRIES = word_pattern(rf"(?i)(?:\bafter |\bwithin |≤){NUMBER} (?:[a-z-]{{1,10}} )?<gates.retries>\b")
_RETRY_TIMES = word_pattern(rf"(?i)\b<gates.retries> (?:[a-z]{{1,10}} ){{0,3}}≤{NUMBER} times\b")


def universal_readings(gate_id: str, text: str) -> Iterator[GateReading]:
    """The thresholds in the words of U1 or U3."""
    text = with_plain_bounds("; ".join(clauses(text))[:_LONGEST_TEXT])
    if gate_id == "U1":
        plain = (found for found in _SOURCES.finditer(text) if not _IS_AUTHORITATIVE.search(found["kind"]))
        total = _SOURCES_FIRST.match(text) or next(plain, None)
        if total and (least := number_of(total["number"])):
            yield GateReading(f"at least {counted(least, 'source')}", params={"min_sources": least})
        if found := _AUTHORITATIVE.search(text, total.end() if total else 0):
            least = number_of(found["number"])
            yield GateReading(f"at least {least} authoritative", params={"min_authoritative": least})
    elif gate_id == "U3" and (found := _TIERS.search(text)):
        yield GateReading(f"tiers 1 to {found[1]}", params={"max_tier": int(found[1])})


def retries_in(text: str) -> int | None:
    text = with_plain_bounds(" ".join(text.replace("*", "").split()))
    found = _RETRIES.search(text) or _RETRY_TIMES.search(text)
    return number_of(found["number"]) if found else None
