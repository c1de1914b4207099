"""The numbers of skills, commands, subagents and plugins that a text gives."""

import re
from typing import NamedTuple

from skill_lint.api import Document, Fact, Role, Span, pattern
from skill_lint.toolkit import span_at, word_list, word_pattern, word_set
from skill_lint_rules.pages._records import is_of_the_past
from skill_lint_rules.pages._stock import KINDS

_NOUNS = "<counts.skills>|<counts.commands>|<counts.agents>|<counts.plugins>"
_END = r"(?![a-zà-ÿа-я/_-])"
# The digit comes first, since the regex engine finds it quickly.
_NUMBER = r"(?P<number>[1-9](?<![0-9a-z.,/#$~≈<>≥≤+–_=%\"-].)[0-9]{0,3})"
_GAP = r"[ *]{0,4}+"
# 33 expert skills, 31 个 Skill
_IN_PROSE = word_pattern(
    rf"(?i){_NUMBER}(?:{_GAP}(?P<counter><counts.counters>)|(?![\w+-])|(?=[\u3000-\ud7af])){_GAP}"
    rf"(?P<words>(?:[a-zà-ÿа-я&][a-zà-ÿа-я/-]{{0,24}}+ |[\u3040-\ud7af] ?){{0,5}}?){_GAP}"
    rf"(?P<noun>{_NOUNS}|(?(counter)<counts.singulars>|(?!))){_END}(?! (?:{_NOUNS}))"
)
# 스킬 12개
_NOUN_FIRST = word_pattern(rf"(?i)(?P<words>)(?P<noun>{_NOUNS}) ?{_NUMBER}<counts.counters>(?![+\u4e00-\u9fff])")
_COUNTED = word_pattern(r"[0-9]<counts.counters>")
# Custom skills (97), Skills: 12, | Skills | 12 |
_LABEL = word_pattern(
    rf"(?i)(?:^|# )(?:<[a-z]{{1,9}}>|[^\w]){{0,9}}+(?P<words>(?:<counts.whole> ?){{0,3}})(?P<noun>{_NOUNS}){_END}"
    rf"(?:\]\([^()]{{1,80}}\)|</[a-z]{{1,9}}>)?{_GAP}[(（:：|—]{_GAP}"
    rf"{_NUMBER}(?:<counts.counters>| <counts.whole>)?{_GAP}(?:[)）|]|$)"
)
_BADGE = word_pattern(
    rf"(?i)/badge/(?P<words>)(?P<noun>{_NOUNS})-(?P<number>[1-9][0-9]{{0,3}})(?:(?:_|%20)<counts.whole>)?-"
)
_WHOLE = word_pattern(r"(?i)(?<![a-z])<counts.whole>(?![a-z-])")
_PART_BEFORE = word_pattern(r"(?i)(?:(?<![a-z])<counts.part-before>|[0-9] ?(?:[-–→/]|to|or|of)|[~→])[ *(]*\Z")
_PART_AFTER = word_pattern(r"(?i)[ *]*<counts.part-after>(?![a-z])")
_TOTAL_BEFORE = word_pattern(r"(?i)(?:(?<![a-z])<counts.total-before>|^[^\w|]*+)[ *]*\Z")
_ADDED = pattern(r"[ *]*\+[ *]*([0-9]{1,3})(?![0-9])")
_OF_THE_PAST = word_pattern(r"(?i)\bv[0-9]+\.[0-9]|\b[0-9]+\.[0-9]+\.[0-9]|\b20[0-9][0-9]\b|\b<pages.past>\b(?!>)")
_TREE_FOLDER = pattern(r"[├└]─* *(?:[\w.-]+/)*?([\w.-]+)/\s")
_ALL_IN_COMMENT = pattern(r"(?i)# [^#]{0,40}\ball [1-9]")
_FROM_A_DIGIT = pattern(r"[1-9][^\r\n]*+")
_LOOK_BACK = 28
_LEAD_LINES = 30


class Claim(NamedTuple):
    """`words` stand before the noun and may narrow it. `added` is the 1 of "29 skills + 1".

    It `is_total` if its form or its place says that it counts everything in `folder`, or else in what the page is
    about. `row` and `headings` may name a plugin that it is about instead.
    """

    kind: str
    number: int
    span: Span
    words: str
    added: int
    is_total: bool
    is_inventory: bool = False
    folder: str = ""
    row: str = ""
    headings: tuple[str, ...] = ()


def claims_in(line: str, offset: int) -> list[Claim]:
    """A line `is_inventory` if it counts several kinds."""
    found: dict[int, Claim] = {}
    for form in (_BADGE, _LABEL, _IN_PROSE, *([_NOUN_FIRST] if _COUNTED.search(line) else [])):
        for match in form.finditer(line):
            start = match.start("number")
            before = line[max(start - _LOOK_BACK, 0) : start]
            if not _PART_BEFORE.search(before) and not _PART_AFTER.match(line, match.end()):
                is_total = form in (_BADGE, _LABEL) or _TOTAL_BEFORE.search(before) is not None
                found.setdefault(start, _claim(match, offset, is_total=is_total))
    kinds = [claim.kind for claim in found.values()]
    numbers = {kind: {claim.number for claim in found.values() if claim.kind == kind} for kind in set(kinds)}
    # Several numbers of one kind are its parts, unless the first is their sum.
    return [
        claim._replace(is_inventory=len(numbers) > 1)
        for claim in found.values()
        if len(numbers[claim.kind]) == 1 or 2 * claim.number == sum(numbers[claim.kind])
    ]


def _claim(match: re.Match[str], offset: int, *, is_total: bool) -> Claim:
    noun, added = match["noun"].lower(), _ADDED.match(match.string, match.end())
    noun += "s" * (noun in word_set("counts.singulars"))
    kind = next((kind for kind in KINDS if noun in map(str.lower, word_list(f"counts.{kind}"))), "")
    span, words = Span(*match.span("number")).shift(offset), _WHOLE.sub("", match["words"]).strip()
    return Claim(kind, int(match["number"]), span, words, int(added[1]) if added else 0, is_total)


def _claims(document: Document) -> list[Claim]:
    if is_of_the_past(document):
        return []
    source = document.source
    spans = (source.line_at(rest.start()) for rest in _FROM_A_DIGIT.finditer(source.text, document.body.start))
    return [claim for span in spans for claim in _placed(document, span)]


def _placed(document: Document, span: Span) -> list[Claim]:
    """Those of a line, with what its place in the page tells. None for a sample, or a record of the past."""
    line = document.source.slice(span)
    if not (claims := claims_in(line, span.start)):
        return []
    section, tree = document.section_at(claims[0].span.start), _TREE_FOLDER.search(line)
    headings = (
        tuple(each.text for each in (section.heading, section.parent) if each and each.level > 1) if section else ()
    )
    row = line.strip("| ").partition("|")[0][:200] if line.startswith("|") else ""
    is_lead = not headings and document.source.line_of(span.start) <= _LEAD_LINES and not line.startswith("|")
    if any(map(_OF_THE_PAST.search, headings)) or (not is_lead and _OF_THE_PAST.search(row or line)):
        return []
    if not is_lead and "](http" in line and "/badge/" not in line:
        return []  # It is probably about what the link leads to.
    says_all = _ALL_IN_COMMENT.search(line) is not None
    return [
        claim._replace(
            is_total=claim.is_total or (claim.is_inventory and not row) or is_lead or tree is not None,
            folder=tree[1] if tree else "",
            row=row,
            headings=headings,
        )
        for claim in claims
        if tree or (claim.is_total and says_all) or not span_at(document.verbatim, claim.span.start)
    ]


CLAIMS = Fact("pages/claims", (Role.PAGE, Role.MEMORY), _claims)
