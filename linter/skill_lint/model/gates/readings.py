"""The mechanical reading of a gate's words, where they have one. A clause is read whole or not at all."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from skill_lint.model.gates.bounds import NUMBER, number_of, with_plain_bounds
from skill_lint.model.gates.templates import TemplateSection
from skill_lint.model.gates.vocabulary import heading_words, is_disclosure, is_recommendation
from skill_lint.text.patterns import pattern
from skill_lint.text.wording import counted, listed, quoted
from skill_lint.text.words import word_pattern, word_set

_LONGEST_CLAUSE = 600
_MOST_VALUES = 100
_MOST_LISTS = 10
_SEPARATORS = (r" \\?\| ", " / ", ",(?: or | and )?| or ")
_REMARK = pattern(r"(?: — |, (?=with |and [a-z]))(?![^()]{0,200}\))")
_CLAUSE_END = pattern(r"(?:;|\.(?= [A-Z]))(?![^()]{0,200}\))")
# "The report has X" asks no more than "X".
_OF_THE_REPORT = word_pattern(r"(?i)\A(?:(?:the )?(?:final )?<gates.report> )?<gates.holds> ")
_ONE_OF = word_pattern(
    r"(?i)(?:(?P<subject>[^:]{1,40}?):? (?:(?:<gates.is>|<gates.holds>) )?)??"
    r"(?:(?:exactly )?one of|∈|exactly one(?= \w{1,20}:))(?P<rest>[: ].*)"
)
_DECLARED = word_pattern(rf"(?i) (?:the|these)(?: {NUMBER})?(?: [a-z]{{1,20}}){{0,3}}")
_LIST = pattern(r"(?i)\bone of(?: the [\w ]{1,40})?: ?([^\r\n;\]]{3,500})")
_ORDER = word_pattern(
    r"(?i)(?P<one>.{1,60}?) (?:<gates.is> )?(?:<gates.placed> )?(?:<gates.before>|(?P<after><gates.after>)) "
    r"(?P<other>.{1,60})"
)
_SOME_OF = word_pattern(
    rf"(?i)(?:(?P<subject>.{{0,60}}?) ?<gates.holds> )?≥{NUMBER} of(?:[a-z ]{{0,30}}:)? ?(?P<terms>.+)"
)
_COUNT = word_pattern(
    rf"(?i)(?:(?P<subject>.{{1,60}}?) <gates.holds> )?≥{NUMBER} (?P<things>.{{1,60}}?)"
    r"(?: (?:<gates.is> )?<gates.present>)?"
)
_PRESENT = word_pattern(r"(?i)(?P<subject>[^0-9≥≤]{1,60}?) (?:<gates.is> )?<gates.present>(?: explicitly)?")
_CALLED_A_SECTION = pattern(r'(?:[Tt]he |[Aa]n? )?"?(?P<title>[A-Z][a-z]{1,20}(?: [A-Z][a-z]{1,20}){0,3})"? section')
_SECTIONS = pattern(r"(?i)(?:[a-z]{1,12} ){0,2}sections: (?P<titles>.+)")
_ALL_SECTIONS = word_pattern(
    rf"(?i)all (?:{NUMBER} )?(?:(?:<gates.report>|<gates.required>) ){{0,2}}sections (?:<gates.is> )?"
    r"(?:<gates.present>|(?P<complete>complete))"
)


class GateReading(NamedTuple):
    """A check as a gates file would write it, or parameters of U1 to U6. `said` is the same in words."""

    said: str
    check: Mapping[str, Any] | None = None
    params: Mapping[str, int] | None = None
    is_whole: bool = True


def clauses(text: str) -> list[str]:
    plain = " ".join(text.replace("*", "").replace("`", "").split())
    return [clause for piece in _CLAUSE_END.split(plain) if (clause := piece.strip(" ."))]


class ClauseReader(NamedTuple):
    """`sections` are those of the output template, and `texts` those of the harness's skills."""

    sections: Sequence[TemplateSection]
    texts: Sequence[str]

    def read(self, clause: str) -> GateReading | None:
        if len(clause) >= _LONGEST_CLAUSE:
            return None
        clause = with_plain_bounds(clause)
        held = _OF_THE_REPORT.sub("", clause)
        return (
            self._one_of(held)
            or self._some_of(clause)
            or self._order(clause)
            or self._count(held)
            or self._all_sections(held)
            or self._named_sections(held)
            or self._present(clause if held == clause else f"{held} present")
        )

    def _one_of(self, clause: str) -> GateReading | None:
        found = _ONE_OF.fullmatch(clause)
        if not found:
            return None
        before, colon, after = found["rest"].partition(":")
        written, remark = _without_remark(after if colon else before)
        if not colon and (declared := _DECLARED.fullmatch(written)):
            values = self._declared_values(number_of(declared["number"]) if declared["number"] else None)
        else:
            # Without a colon, only their look tells labels from the rest of a sentence.
            values = [] if not colon and written.strip()[:1].islower() else self._values(written)
        subject = found["subject"] or (before.split() or [""])[-1]
        section = self._section(subject) if self.sections else subject if is_recommendation(subject) else None
        if not section or len(values) < 2:
            return None
        said = f"{quoted(section)} names exactly one of {listed(map(quoted, values), 'or')}"
        return GateReading(said, {"one_of": {"section": section, "values": values}}, is_whole=not remark)

    def _declared_values(self, count: int | None) -> list[str]:
        """The one list of that length which the harness has elsewhere."""
        written = list(dict.fromkeys(each for text in self.texts for each in _LIST.findall(text)))
        lists = {tuple(self._values(each)) for each in written[:_MOST_LISTS]}
        sized = [each for each in lists if count in (None, len(each))]
        return list(sized[0]) if len(sized) == 1 else []

    def _some_of(self, clause: str) -> GateReading | None:
        found = _SOME_OF.fullmatch(clause)
        if not found:
            return None
        subject, terms, least = found["subject"] or "", _items(found["terms"]), number_of(found["number"])
        section = self._section(subject)
        if not 0 < least <= len(terms) or (not section and _words(subject) - word_set("gates.report")):
            return None
        # A phrase such as "loop sized" describes what to do, and a good report need not repeat it.
        if len(terms) < 2 or any(" " in term and not term.istitle() for term in terms):
            return None
        said = f"{quoted(section) if section else 'the report'} mentions {least} of {listed(map(quoted, terms))}"
        return GateReading(said, {"matches": {**({"section": section} if section else {}), "any": terms, "min": least}})

    def _order(self, clause: str) -> GateReading | None:
        found = _ORDER.fullmatch(clause)
        if not found:
            return None
        one, other = self._section(found["one"]), self._section(found["other"])
        first, second = (other, one) if found["after"] else (one, other)
        if not (first and second) or first == second:
            return None
        return GateReading(f"{quoted(first)} comes before {quoted(second)}", {"order": {"sections": [first, second]}})

    def _count(self, clause: str) -> GateReading | None:
        found = _COUNT.fullmatch(clause)
        section = found and self._section(found["subject"] or found["things"])
        if not (found and section and (least := number_of(found["number"]))):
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

    def _all_sections(self, clause: str) -> GateReading | None:
        found = _ALL_SECTIONS.fullmatch(clause) or _ALL_SECTIONS.fullmatch(f"{clause} present")
        titles = [section.title for section in self.sections if not section.is_optional]
        if not (found and titles) or (found["number"] and number_of(found["number"]) != len(titles)):
            return None
        check = {"all": [{"present": {"section": title}} for title in titles]}
        return GateReading("each section of the output template is filled in", check, is_whole=not found["complete"])

    def _named_sections(self, clause: str) -> GateReading | None:
        found = _SECTIONS.fullmatch(clause)
        named = [title.removeprefix("and ") for title in found["titles"].split(", ")] if found else []
        titles = [self._section(title) or title for title in named]
        if len(titles) < 2 or not all(title[:1].isupper() for title in named):
            return None
        check = {"all": [{"present": {"section": title}} for title in titles]}
        return GateReading(f"{listed(map(quoted, titles))} are filled in", check)

    def _present(self, clause: str) -> GateReading | None:
        found = _PRESENT.fullmatch(clause)
        section = found and self._section(found["subject"])
        if not (found and section) or _words(found["subject"]) not in map(_words, (section, *section.split("/"))):
            return None
        is_one_thing = not any(joint in found["subject"] for joint in (",", "&", " and "))
        return GateReading(f"{quoted(section)} is filled in", {"present": {"section": section}}, is_whole=is_one_thing)

    def _section(self, phrase: str) -> str | None:
        """The one heading of the template that the phrase names, else a title that it calls a section."""
        wanted, headings = _words(phrase), [section.title for section in self.sections]
        found = [heading for heading in headings if wanted and wanted <= _words(heading)]
        for has_role in (is_disclosure, is_recommendation):
            if not found and wanted and all(map(has_role, wanted)):
                found = list(filter(has_role, headings))
        if not found and (called := _CALLED_A_SECTION.fullmatch(phrase)):
            return called["title"]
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
    if written.startswith("(") and written.endswith(")"):
        written = written[1:-1]
    mark = next((mark for mark in _SEPARATORS if pattern(mark).search(written)), "/")
    pieces = pattern(rf"(?:{mark})(?![^()]{{0,200}}\))").split(written)
    return [item for piece in pieces if (item := piece.strip(" \"'*`"))]


def _words(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in set(heading_words(text).split()) - word_set("gates.fillers"))


def _without_remark(written: str) -> tuple[str, str]:
    """The list, and what follows it, as in `Go / Wait, with a reason`."""
    found = _REMARK.search(written)
    return (written[: found.start()], written[found.end() :]) if found else (written, "")
