"""Tell a name that is meant as a skill from English that looks like one."""

from collections.abc import Container

from skill_lint.model.graph.uses import ANY_NOUN
from skill_lint.syntax.document import Document, span_at
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.text.words import word_pattern, word_set

_ENGLISH = word_pattern(
    r"sub-(?:<graph.after-sub>s?(?:-<graph.after-sub-endings>)?|(?:<graph.after-sub-measures>|\d)[\w-]*)"
)
_ASIDE = word_pattern(r"(?i)\b<graph.aside>\b|\be\.g\.")
_SENTENCE_END = pattern(r"[\r\n]|(?<!e\.g)\. ")
_ORDER = word_pattern(
    r"(?i)\b(?:(?P<invoke><graph.invoke>)|<graph.run>|<graph.use>)(?: the)?(?: sub-skill:?)?[ *`/]{1,5}\Z"
)
_PLACEHOLDER = word_pattern(
    r"(?i)(?:[\w-]+[:-](?=x{3}\Z)|[\w-]+:)?(?:sub-)?(?:<graph.placeholder-starts>[-_])?(?:sub[-_])?"
    r"(?:(?:skill|step|agent|command|cmd)(?:[-_]?(?:name|id|\d|[a-z]))?|<graph.placeholders>|\.+)"
    r"|plugin-name:.+"
)
_HEDGE = word_pattern(r"(?i)\b(?:<graph.hedges>|<graph.absent>)\b|[❌✗✘]|~~")
_ANY_ORDER = word_pattern(
    r"(?i)\b(?:<graph.invoke>|<graph.run>|<graph.use>|<graph.load>)(?: the)?"
    r"(?: <graph.skill-nouns>| <graph.agent-nouns>)?[ *`:/]{1,5}\Z"
)
_ABSENT = word_pattern(r"(?i)\b<graph.absent>\b")
_ELSEWHERE = word_pattern(r"(?i)\b<graph.elsewhere>\b")
_USER = word_pattern(r"(?i)\b<graph.the-user>\b")
_ITEM = pattern(r"[ \t]*+(?:(?:[-*+]|\d++\.) |\|)")
# A date that leads a line, or that has one of a row's first cells to itself.
_DATED = pattern(r"(?:\|[^|]*+(?=\|))?\W*+20\d\d[-/.]\d")
_BARE_ITEM = pattern(r"[ \t]*+(?:[-*+]|\d++\.) [*`]++")
_CODE = pattern(r"`[^`]*+`")
_COMMAND = pattern(r"(?<![\w/])/([a-z][\w:-]*+)")
_REACH = 200
_BESIDE = 18
_LONGEST_LIST = 4000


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


def is_adjective(name: str) -> bool:
    """Such as `library-specific`."""
    return name.rpartition("-")[2] in word_set("graph.after-sub-endings")


def is_run(text: str, start: int) -> bool:
    return _ORDER.search(text, max(start - 32, 0), start) is not None


def is_placeholder(name: str) -> bool:
    """Such as `my-skill` and `plugin:command-name`."""
    return _PLACEHOLDER.fullmatch(name) is not None


def is_hedged(text: str, name: Span) -> bool:
    """Whether the sentence is about the past or the future, forbids the name, or allows that it is not there."""
    return _HEDGE.search(_sentence_round(text, name)) is not None


def is_dated_row(line: str) -> bool:
    return _DATED.match(line, 0, _REACH) is not None


def is_in_retrospect(document: Document, name: Span, present: Container[str]) -> bool:
    """Whether its line is dated or gives its successor among the `present` names, or its list is hedged as a whole."""
    text, line = document.text, document.source.line_at(name.start)
    if is_dated_row(text[line.start : min(line.end, line.start + _REACH)]) or _is_superseded(document, name, present):
        return True
    if not _ITEM.match(text, line.start):
        return False
    section, table = document.section_at(name.start), span_at(document.table_spans, name.start)
    above = text[max(line.start - _LONGEST_LIST, 0) : line.start].splitlines()[::-1]
    header = document.source.slice(document.source.line_at(table.start)) if table else ""
    title = section.heading.text if section and section.heading.level > 1 else ""
    return any(_HEDGE.search(each[:_REACH]) for each in (_opening(above), header, title))


def _is_superseded(document: Document, name: Span, present: Container[str]) -> bool:
    """The same name follows under another prefix, or its column has no present command and the next has some."""
    text, line = document.text, document.source.line_at(name.start)
    last = document.source.slice(name).rpartition(":")[2]
    later = _COMMAND.findall(text, name.end, min(line.end, name.end + _REACH))
    if any(each in present and each.rpartition(":")[2] == last for each in later):
        return True
    table = span_at(document.table_spans, name.start)
    if not table or table.end - table.start > _LONGEST_LIST or text[name.start - 1] != "/":
        return False
    column, rows = text.count("|", line.start, name.start), document.source.slice(table).splitlines()
    own, beside = (
        _COMMAND.findall(" ".join(cell for row in rows for cell in row.split("|")[at : at + 1]))
        for at in (column, column + 1)
    )
    return not any(each in present for each in own) and any(each in present for each in beside)


def is_from_elsewhere(text: str, name: Span) -> bool:
    """Whether the sentence is about an example, or about what is installed by other means."""
    return _ELSEWHERE.search(_sentence_round(text, name)) is not None


def is_ordered(text: str, name: Span) -> bool:
    """Whether a verb such as "use" or "invoke" stands just before the name."""
    return _ANY_ORDER.search(text, max(name.start - 48, 0), name.start) is not None


def is_beside_noun(text: str, name: Span) -> bool:
    """Whether the words next to it, or those that open the list which it leads, are of skills, agents or commands."""
    above = text[max(name.start - _LONGEST_LIST, 0) : name.start].splitlines()[::-1] or [""]
    if _BARE_ITEM.fullmatch(above[0]):
        return ANY_NOUN.search(_opening(above)[-_BESIDE:]) is not None
    before = _SENTENCE_END.split(above[0])[-1]
    after = _CODE.sub("", _SENTENCE_END.split(text[name.end + 1 : name.end + _REACH])[0])
    return before.endswith("`") and ANY_NOUN.search(f"{before[-_BESIDE:]} {after[:_BESIDE]}") is not None


def _opening(above: list[str]) -> str:
    """Of the lines above a list's item, the nearest first, the one that introduces the list with a colon."""
    line = next((each for each in above if each[:1].strip() and not _ITEM.match(each)), "")
    return line if line.rstrip("* ").endswith((":", "：")) else ""


def is_for_the_user(text: str, name: Span) -> bool:
    return _USER.search(_line_round(text, name)) is not None


def may_be_absent(text: str, name: Span) -> bool:
    """Whether the line says what to do without it."""
    return _ABSENT.search(_line_round(text, name)) is not None


def _line_round(text: str, name: Span) -> str:
    before, after = text[max(name.start - _REACH, 0) : name.start], text[name.end : name.end + _REACH]
    return " ".join((before.rpartition("\n")[2], after.partition("\n")[0]))


def _sentence_round(text: str, name: Span) -> str:
    before = _SENTENCE_END.split(text[max(name.start - _REACH, 0) : name.start])[-1]
    return f"{before} {_SENTENCE_END.split(text[name.end : name.end + _REACH])[0]}"
