"""House rules: a pattern that the settings forbid or require in a field, a section or the prose."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from skill_lint.model.roles import ALL_ROLES, SKILL_ROLES, Role
from skill_lint.rulebook.rule import Problems, Rule
from skill_lint.rulebook.subjects import MarkdownFile
from skill_lint.settings.file import SettingsError
from skill_lint.settings.tables import HouseRuleSettings
from skill_lint.syntax.document import Document, blanked
from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import KEBAB_CASE, pattern
from skill_lint.text.problem import Problem
from skill_lint.text.span import FILE_START, Span
from skill_lint.text.user_patterns import PatternError, compile_user_pattern, find_user_pattern
from skill_lint.text.wording import quoted

_NUMBERING = pattern(r"\A\W*(?:\d+[.)]\s*)*")
_WORD = pattern(r"\w+")


class _Passage(NamedTuple):
    """Text to search. `start` is its offset in the file; None where the file spells it differently."""

    text: str
    start: int | None
    place: Span


def house_rule(name: str, table: HouseRuleSettings) -> Rule:
    """Raises `SettingsError`."""
    _validate(name, table)
    kind = "field" if table.field else "section"
    where = f"the {kind} {quoted(table.field or table.section)}" if table.field or table.section else "the prose"
    demand = f"{where} must {'not ' if table.forbid else ''}match {quoted(table.forbid or table.require)}"
    advice = table.help or f"In this repository, {demand}."
    everywhere = table.forbid and not table.field
    roles = frozenset(map(Role, table.roles or (ALL_ROLES if everywhere else SKILL_ROLES)))
    check = partial(_forbidden if table.forbid else _required, table, advice)
    page = f"{table.message}\n\nA house rule from the settings: {demand}."
    return Rule(f"house/{name}", "file", check, table.severity, page, roles=roles)


def _validate(name: str, table: HouseRuleSettings) -> None:
    keys, rule = ["house-rules", name], f"house rule {quoted(name)}"
    if not KEBAB_CASE.fullmatch(name):
        raise SettingsError(keys, f"The {rule} needs a name of lower-case letters, digits and single hyphens.")
    if bool(table.forbid) == bool(table.require):
        raise SettingsError(keys, f"The {rule} needs exactly one of `forbid` and `require`.")
    if table.field and table.section:
        raise SettingsError([*keys, "section"], f"The {rule} has both `field` and `section`. Make it two rules.")
    key, expression = ("forbid", table.forbid) if table.forbid else ("require", table.require)
    try:
        compile_user_pattern(expression)
    except PatternError as error:
        raise SettingsError([*keys, key], f"The pattern {quoted(expression)} of the {rule} {error}.") from error


def _forbidden(table: HouseRuleSettings, advice: str, file: MarkdownFile) -> Problems:
    for passage in _passages(table, file.document):
        for span in _matches(table.forbid, passage.text):
            if passage.start is None:
                yield Problem(table.message, passage.place, advice)
                break
            # A match that is only the spaces left in place of code is not in the text.
            found, place = passage.text[span.start : span.end], span.shift(passage.start)
            if found.strip() or (found and found == file.document.source.slice(place)):
                yield Problem(table.message, place, advice)


def _required(table: HouseRuleSettings, advice: str, file: MarkdownFile) -> Problems:
    header = file.document.frontmatter
    if table.field and (header.fault if header else file.role in SKILL_ROLES):
        return  # the frontmatter rules report this
    passages = list(_passages(table, file.document))
    if not any(_matches(table.require, passage.text) for passage in passages):
        yield Problem(table.message, passages[0].place if passages else FILE_START, advice)


def _matches(expression: str, text: str) -> list[Span]:
    """A pattern sees CRLF as a line feed, so that `$` and `\\n` work in every checkout."""
    dropped = [found.start() - index for index, found in enumerate(re.finditer("\r\n", text))]
    spans = find_user_pattern(expression, text.replace("\r\n", "\n"))
    return [Span(*(offset + bisect_left(dropped, offset) for offset in span)) for span in spans]


def _passages(table: HouseRuleSettings, document: Document) -> Iterator[_Passage]:
    if table.field:
        yield from _values(document, table.field)
    elif table.section:
        wanted, text = _title(table.section), blanked(document.text, document.comments)
        for heading, body, _ in document.sections:
            if _title(heading.text) == wanted:
                yield _Passage(text[body.start : body.end], body.start, heading.span)
    else:
        yield _Passage(document.prose[document.body.start :], document.body.start, FILE_START)


def _title(heading: str) -> list[str]:
    return _WORD.findall(_NUMBERING.sub("", heading).casefold())


def _values(document: Document, field: str) -> Iterator[_Passage]:
    """Each scalar of a field, as YAML reads it."""
    root = document.frontmatter.root if document.frontmatter else None
    value: Node | None = root and (root.get(field) or root.at(field.split(".")))
    for node in value.walk() if value else ():
        if node.kind not in ("map", "list"):
            text = "" if node.kind == "null" else node.raw
            start = document.text.find(text, *node.span) if text else -1
            yield _Passage(text, start if start >= 0 else None, node.span)
