"""The numbers of skills, commands, subagents and plugins that a text gives."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from skill_lint.api import Document, Fact, Role, Span, pattern
from skill_lint.toolkit import span_at, word_list, word_pattern
from skill_lint_rules.pages._entries import CODE_NAME, headings_at
from skill_lint_rules.pages._records import is_of_the_past
from skill_lint_rules.pages._stock import KINDS, words_of

_NOUN = "(?:<counts.skills>|<counts.commands>|<counts.agents>|<counts.plugins>)"
_MARKUP = pattern(r"[*\[]|\](?:\((?!http)[^()]{0,99}+\))?|</?[a-z]{1,9}+>|<!--[^>]{0,40}+>")
NUMBER = pattern(r"[1-9](?<![0-9A-Za-z.,/#$~≈<>≥≤+–_=%\"].)[0-9]{0,3}+(?![0-9A-Za-z+%]|[.,][0-9])")
# 33 expert skills, 31 个 Skill
_NOUN_AFTER = word_pattern(
    r"(?i)(?: *+(?P<counter><counts.counters>)|(?![\w-])|(?=[\u3000-\ud7af])) *+"
    r"(?P<words>(?:[a-zà-ÿа-я&][a-zà-ÿа-я/-]{0,24}+ ++|[\u3040-\ud7af] ?){0,5}?(?:sub-)??)"
    rf"(?P<noun>{_NOUN}|(?(counter)<counts.singulars>|(?!)))(?![a-zà-ÿа-я/_-]| {_NOUN})"
)
# a 61-skill pack
_NOUN_JOINED = word_pattern(r"(?i)-(?P<words>)(?P<noun><counts.singulars>)(?= [a-z])")
# Custom skills (97), Skills: 12, | Skills | 12 |, /badge/skills-12-blue, 스킬 12개
_NOUN_BEFORE = word_pattern(rf"(?i)(?:^|#|/badge)\W*+(?P<words>[\w -]{{0,30}}?)(?P<noun>{_NOUN}) *+[(（:：|—-] *+\Z")
_LABEL_ENDS = word_pattern(r"(?i)(?:<counts.counters>|(?: |_|%20)<counts.whole>)? *+(?:[)）|]|-\w|$)")
_NOUN_LAST = word_pattern(rf"(?i)(?P<words>)(?P<noun>{_NOUN}) ?\Z")
_COUNTER = word_pattern(r"<counts.counters>(?![+\u4e00-\u9fff])")
_WHOLE = word_pattern(r"(?i)(?<![a-z])<counts.whole>(?![a-z-])")
_PART_BEFORE = word_pattern(r"(?i)(?:(?<![a-z])<counts.part-before>|[0-9] ?(?:[-–→/]|to|or|of)|[~→])[ (]*\Z")
_PART_AFTER = word_pattern(r"(?i) *<counts.part-after>(?![a-z])")
_TOTAL_BEFORE = word_pattern(r"(?i)(?:(?<![a-z])<counts.total-before>|^[^\w|]*+) *\Z")
_PLUS = pattern(r"[ (]*+\+ *+[0-9]*+")
_OF_THE_PAST = word_pattern(r"(?i)\bv[0-9]+\.[0-9]|\b[0-9]+\.[0-9]+\.[0-9]|\b20[0-9][0-9]\b|\b<pages.past>\b(?!>)")
_TREE_FOLDER = pattern(r"[│├└─| \t]*+([\w./-]+)/\s")
_FROM_A_DIGIT = pattern(r"[1-9][^\r\n]*+")
# As in "[Another collection](https://...) (14 skills)".
_AFTER_LINK = pattern(r"(?<!\))\]\(http[^()\s]{1,300}+\)(?: \(|, \w++ \w++ )\Z")
_STOP = pattern(r"\. |。")
_LOOK_BACK = 64
_LEAD_LINES = 30


class Claim(NamedTuple):
    """`words` stand before the noun and may narrow it. It `has_more` in "29 skills + a router".

    It `is_total` if its form or its place says that it counts everything in `folder`, or else in what the page is
    about. It `is_lead` in a description or at the top of a page. `row` and `headings` may name a plugin that it is
    about instead.
    """

    kind: str
    number: int
    span: Span
    words: tuple[str, ...]
    has_more: bool = False
    is_total: bool = False
    is_lead: bool = False
    is_badge: bool = False
    folder: str = ""
    row: str = ""
    headings: tuple[str, ...] = ()

    def about(self, *names: str) -> "Claim":
        """The words in the name of the whole narrow nothing."""
        own = {*words_of(" ".join(names).replace("-", " ")), "and"}
        return self._replace(words=tuple(word for word in self.words if word not in own))


def plain(line: str) -> str:
    """With spaces in the place of its markup."""
    return _MARKUP.sub(lambda markup: " " * len(markup[0]), line)


def is_current(document: Document, number: Span) -> bool:
    """Whether it is neither a bound, nor what was added, nor in a record of the past."""
    line = document.source.line_at(number.start)
    before = plain(document.text[max(line.start, number.start - _LOOK_BACK) : number.start])
    texts = (*headings_at(document, line.end - 1), document.source.slice(line))
    return not _PART_BEFORE.search(before) and not any(map(_OF_THE_PAST.search, texts))


def claims_in(line: str, offset: int, *, is_lead: bool = False) -> list[Claim]:
    """A line that counts several kinds gives totals."""
    line = plain(line)
    found = [claim for number in NUMBER.finditer(line) if (claim := _claim(number, offset))]
    numbers = {kind: {claim.number for claim in found if claim.kind == kind} for kind in KINDS}
    is_inventory = sum(map(bool, numbers.values())) > 1 and not line.startswith("|")
    return [
        claim._replace(is_total=claim.is_total or is_inventory, is_lead=is_lead)
        for claim in found
        # Several numbers of one kind are its parts, unless one is their sum.
        if len(numbers[claim.kind]) == 1 or 2 * claim.number == sum(numbers[claim.kind])
    ]


def _claim(number: re.Match[str], offset: int) -> Claim | None:
    line, end = number.string, number.end()
    before = line[max(number.start() - _LOOK_BACK, 0) : number.start()]
    label = _LABEL_ENDS.match(line, end) and _NOUN_BEFORE.search(before)
    prose = None if before[-2:-1].isalnum() and before.endswith("-") else _NOUN_AFTER.match(line, end)
    prose = prose or _NOUN_JOINED.match(line, end)
    form = label or prose or (_COUNTER.match(line, end) and _NOUN_LAST.search(before))
    if not form or _PART_BEFORE.search(before) or _PART_AFTER.match(line, prose.end() if prose else end):
        return None
    more = _PLUS.match(line, prose.end() if prose else end)
    has_more = more is not None and not _NOUN_AFTER.match(line, more.end())
    is_total = bool(label or _TOTAL_BEFORE.search(before))
    words = tuple(words_of(_WHOLE.sub("", form["words"]).replace("-", " ")))
    span, is_badge = Span(*number.span()).shift(offset), "/badge/" in form[0]
    return Claim(kind_of(form["noun"]), int(number[0]), span, words, has_more, is_total, is_badge=is_badge)


def kind_of(noun: str) -> str:
    forms = {noun.lower(), f"{noun.lower()}s"}
    return next((kind for kind in KINDS if not forms.isdisjoint(map(str.lower, word_list(f"counts.{kind}")))), "")


@cache
def _nouns() -> set[str]:
    """In lower case: plain text is searched for far faster than a caseless choice."""
    return {noun.lower() for kind in (*KINDS, "singulars") for noun in word_list(f"counts.{kind}")}


def _claims(document: Document) -> list[Claim]:
    if is_of_the_past(document):
        return []
    source = document.source
    lines = (source.line_at(rest.start()) for rest in _FROM_A_DIGIT.finditer(source.text, document.body.start))
    counting = (line for line in lines if any(map(source.slice(line).lower().__contains__, _nouns())))
    return [*(claim for line in counting for claim in _of_line(document, line)), *_of_columns(document)]


def _of_line(document: Document, span: Span) -> list[Claim]:
    """None for a sample, or a record of the past."""
    line, headings = document.source.slice(span), headings_at(document, span.end - 1)
    cells = line.strip("| ").split("|", 2)[:2] if line.startswith("|") else [""]
    row = (cells[-1] if "`" not in cells[0] and CODE_NAME.fullmatch(cells[-1]) else cells[0])[:200]
    is_lead = not headings and not row and document.source.line_of(span.start) <= _LEAD_LINES
    claims = claims_in(line, span.start, is_lead=is_lead)
    # A later sentence does not date a claim, as an earlier one may.
    stop = _STOP.search(line, claims[-1].span.end - span.start) if claims else None
    setting = "" if is_lead else row or line[: stop.start() if stop else None]
    if not claims or any(map(_OF_THE_PAST.search, (*headings, setting))):
        return []
    if not is_lead and "](http" in line and "/badge/" not in line:
        # It is probably about what the link leads to, unless it is a total that comes first.
        claims = [claim for claim in claims if claim.is_total and claim.span.start < span.start + line.find("[")]
    claims = [claim for claim in claims if not _AFTER_LINK.search(line, 0, claim.span.start - span.start)]
    if not span_at(document.verbatim, span.end - 1):
        title = " ".join(each.text for each in document.headings[:1] if each.level == 1)
        return [claim.about(title)._replace(row=row, headings=headings) for claim in claims]
    if tree := _TREE_FOLDER.match(line):
        return [claim._replace(is_total=True, folder=tree[1]) for claim in claims]
    return [claim._replace(headings=headings) for claim in claims if "# " in line and (claim.is_total or "─ " in line)]


def _of_columns(document: Document) -> Iterator[Claim]:
    """A column such as "Skills", with a number in each plugin's row."""
    for table in document.tables:
        for column, title in enumerate(table.header.cells[1:], 1):
            for row in table.rows if (kind := kind_of(title.strip("*# "))) else ():
                if (cell := "".join(row.cells[column : column + 1]).strip("* ")) and NUMBER.fullmatch(cell):
                    cells = document.source.slice(row.span).lstrip("|").split("|", column)
                    start = row.span.end - len(cells[-1]) + cells[-1].find(cell)
                    if document.text.startswith(cell, start):
                        span, is_sum = Span(start, start + len(cell)), _WHOLE.fullmatch(row.cells[0].strip("* "))
                        yield Claim(kind, int(cell), span, (), is_total=bool(is_sum), row=row.cells[0][:200])


CLAIMS = Fact("pages/claims", (Role.PAGE, Role.MEMORY), _claims)
