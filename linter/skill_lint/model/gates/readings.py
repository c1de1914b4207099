"""The mechanical reading of a gate's words, where they have one. A clause is read whole or not at all."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from skill_lint.model.gates.vocabulary import heading_words, is_disclosure, is_recommendation
from skill_lint.text.patterns import pattern
from skill_lint.text.wording import counted, listed, quoted
from skill_lint.text.words import word_list, word_pattern, word_set

_LONGEST_CLAUSE = 600
_MOST_VALUES = 100
_MOST_LISTS = 10
_NUMBER = r"(?P<number>[0-9]{1,3}|one|<gates.numbers>)"
_CLAUSE_END = pattern(r"(?:;|\.(?= [A-Z]))(?![^()]{0,200}\))")
_ONE_OF = word_pattern(r"(?i)(?P<subject>[^:]{1,40}?) (?:<gates.is> )?(?:exactly )?one of(?P<rest>[: ].*)")
_DECLARED = word_pattern(rf"(?i) (?:the|these)(?: {_NUMBER})?(?: [a-z]{{1,20}}){{0,3}}")
_LIST = pattern(r"(?i)\bone of(?: the [\w ]{1,40})?: ?([^\r\n;\]]{3,500})")
_ORDER = word_pattern(r"(?i)(?P<first>.{1,60}?) <gates.before> (?P<second>.{1,60})")
_SOME_OF = word_pattern(
    rf"(?i)(?:(?P<subject>.{{0,60}}?) ?<gates.holds> )?<gates.at-least> ?{_NUMBER} of[a-z ]{{0,30}}: ?(?P<terms>.+)"
)
_COUNT = word_pattern(
    rf"(?i)(?:(?P<subject>.{{1,60}}?) <gates.holds> )?<gates.at-least> ?{_NUMBER} (?P<things>.{{1,60}}?)"
    r"(?: (?:<gates.is> )?<gates.present>)?"
)
_PRESENT = word_pattern(r"(?i)(?P<subject>.{1,60}?) (?:<gates.is> )?<gates.present>(?: explicitly)?")
_ALONE = r"(?<![A-Za-z0-9.–-])(?<!tier )(?<! or )"
_SOURCES = word_pattern(rf"(?i){_ALONE}{_NUMBER}\+? (?P<kind>(?:[^\W\d][\w/-]{{0,30}} ){{0,3}}?)<gates.sources>\b")
_AUTHORITATIVE = word_pattern(rf"(?i){_ALONE}{_NUMBER}\+? (?:[a-z]{{1,8}} ){{0,3}}?<gates.authoritative>")
_TIERS = pattern(r"(?i)\btiers?(?: label)? \(?T?1 ?(?:[-–—]|â€.|to) ?T?([1-9])\b")
_IS_AUTHORITATIVE = word_pattern(r"(?i)<gates.authoritative>")
_RETRIES = word_pattern(rf"(?i)\b(?:after|within|up to|at most) {_NUMBER} (?:failed )?<gates.retries>\b")


class GateReading(NamedTuple):
    """A check as a gates file would write it, or parameters of U1 to U6. `said` is the same in words."""

    said: str
    check: Mapping[str, Any] | None = None
    params: Mapping[str, int] | None = None
    is_whole: bool = True


def clauses(text: str) -> list[str]:
    plain = " ".join(text.replace("*", "").replace("`", "").split())
    return [clause for piece in _CLAUSE_END.split(plain) if (clause := piece.strip(" ."))]


def universal_readings(gate_id: str, text: str) -> Iterator[GateReading]:
    """The thresholds in the words of U1 or U3."""
    text = "; ".join(clauses(text))[:_LONGEST_CLAUSE]
    if gate_id == "U1":
        total = next((found for found in _SOURCES.finditer(text) if not _IS_AUTHORITATIVE.search(found["kind"])), None)
        if total and (least := _number(total["number"])):
            yield GateReading(f"at least {counted(least, 'source')}", params={"min_sources": least})
        if found := _AUTHORITATIVE.search(text, total.end() if total else 0):
            least = _number(found["number"])
            yield GateReading(f"at least {least} authoritative", params={"min_authoritative": least})
    elif gate_id == "U3" and (found := _TIERS.search(text)):
        yield GateReading(f"tiers 1 to {found[1]}", params={"max_tier": int(found[1])})


def retries_in(text: str) -> int | None:
    found = _RETRIES.search(" ".join(text.replace("*", "").split()))
    return _number(found["number"]) if found else None


class ClauseReader(NamedTuple):
    """`headings` are those of the output template, and `texts` those of the harness's skills."""

    headings: Sequence[str]
    texts: Sequence[str]

    def read(self, clause: str) -> GateReading | None:
        readers = (self._one_of, self._some_of, self._order, self._count, self._present)
        return next(filter(None, (read(clause) for read in readers)), None) if len(clause) < _LONGEST_CLAUSE else None

    def _one_of(self, clause: str) -> GateReading | None:
        found = _ONE_OF.fullmatch(clause)
        if not found:
            return None
        before, colon, after = found["rest"].partition(":")
        if not colon and (declared := _DECLARED.fullmatch(before)):
            written = list(dict.fromkeys(each for text in self.texts for each in _LIST.findall(text)))
            lists = {tuple(self._values(each)) for each in written[:_MOST_LISTS]}
            sized = [each for each in lists if not declared["number"] or len(each) == _number(declared["number"])]
            values = list(sized[0]) if len(sized) == 1 else []
        else:
            values = self._values(after if colon else before)
        subject = found["subject"]
        section = self._section(subject) if self.headings else subject if is_recommendation(subject) else None
        if not section or len(values) < 2:
            return None
        said = f"{quoted(section)} names exactly one of {listed(map(quoted, values), 'or')}"
        return GateReading(said, {"one_of": {"section": section, "values": values}})

    def _some_of(self, clause: str) -> GateReading | None:
        found = _SOME_OF.fullmatch(clause)
        if not found:
            return None
        section, terms, least = self._section(found["subject"] or ""), _items(found["terms"]), _number(found["number"])
        if not 0 < least <= len(terms) or (not section and _words(found["subject"] or "") - {"report", "output"}):
            return None
        said = f"{quoted(section) if section else 'the report'} mentions {least} of {listed(map(quoted, terms))}"
        return GateReading(said, {"matches": {**({"section": section} if section else {}), "any": terms, "min": least}})

    def _order(self, clause: str) -> GateReading | None:
        found = _ORDER.fullmatch(clause)
        first, second = (self._section(found["first"]), self._section(found["second"])) if found else (None, None)
        if not (first and second) or first == second:
            return None
        return GateReading(f"{quoted(first)} comes before {quoted(second)}", {"order": {"sections": [first, second]}})

    def _count(self, clause: str) -> GateReading | None:
        found = _COUNT.fullmatch(clause)
        section = found and self._section(found["subject"] or found["things"])
        if not (found and section and (least := _number(found["number"]))):
            return None
        # Only what a section lists can be counted: `Key Risks` lists risks, but `Scenario Analysis` need not.
        things = heading_words(found["things"]).split() or [""]
        countable = set(heading_words(section).split()[-1:])
        if found["subject"]:
            lists_sources = not word_set("gates.sources").isdisjoint(heading_words(section).split())
            countable |= word_set("gates.items") | (word_set("gates.sources") if lists_sources else set())
        if things[-1] not in countable:
            return None
        is_whole = not found["subject"] or len(things) == 1
        check = {"count": {"section": section, "min": least}}
        return GateReading(f"{quoted(section)} has at least {counted(least, 'item')}", check, is_whole=is_whole)

    def _present(self, clause: str) -> GateReading | None:
        found = _PRESENT.fullmatch(clause)
        section = found and self._section(found["subject"])
        if not (found and section) or _words(found["subject"]) not in map(_words, (section, *section.split("/"))):
            return None
        is_one_thing = not any(joint in found["subject"] for joint in (",", "&", " and "))
        return GateReading(f"{quoted(section)} is filled in", {"present": {"section": section}}, is_whole=is_one_thing)

    def _section(self, phrase: str) -> str | None:
        """The one heading of the template that the phrase names."""
        wanted = _words(phrase)
        found = [heading for heading in self.headings if wanted and wanted <= _words(heading)]
        for has_role in (is_disclosure, is_recommendation):
            if not found and wanted and all(map(has_role, wanted)):
                found = list(filter(has_role, self.headings))
        return found[0] if len(found) == 1 else None

    def _values(self, written: str) -> list[str]:
        """A label may hold a slash. The skill shows that where it writes the label by itself."""
        values: list[str] = []
        for value in _items(written)[:_MOST_VALUES]:
            joined = f"{values[-1]} / {value}" if values else ""
            alone = pattern(rf"(?<!/ ){re.escape(joined)}(?! /)")
            if joined and written.count(" / ") > 1 and any(map(alone.search, self.texts)):
                values[-1] = joined
            else:
                values.append(value)
        return [self._shortest(value) for value in values]

    def _shortest(self, value: str) -> str:
        """`Conditional (fog)` may go without its brackets, if another list of the skill has it so."""
        bare = value.partition(" (")[0]
        return bare if bare != value and any(f"/ {bare} /" in text for text in self.texts) else value


def _items(written: str) -> list[str]:
    written = written.strip(" .{}[]")
    mark = next((mark for mark in (r" \\?\| ", " / ") if pattern(mark).search(written)), ",(?: or | and )?| or ")
    pieces = pattern(rf"(?:{mark})(?![^()]{{0,200}}\))").split(written)
    return [item for piece in pieces if (item := piece.strip(" \"'*`"))]


def _words(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in set(heading_words(text).split()) - word_set("gates.fillers"))


def _number(written: str) -> int:
    return int(written) if written.isdigit() else ("one", *word_list("gates.numbers", "en")).index(written.lower()) + 1
