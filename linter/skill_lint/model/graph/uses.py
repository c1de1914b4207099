"""Find where a file may name a skill, a command or a subagent. What each name leads to is settled later."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from skill_lint.model.facts import Fact
from skill_lint.model.graph.dependencies import names_in
from skill_lint.model.graph.types import Vertex
from skill_lint.model.located import Located
from skill_lint.model.roles import ENTRY_ROLES, Role
from skill_lint.syntax.document import Document, span_at
from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.text.words import word_pattern, word_set

Form = Literal["field", "tool", "slash", "noun", "listed", "marked", "prose"]
Wanted = Literal["skill", "subagent", ""]

_WORD = r"[A-Za-z0-9]++(?:[-_][A-Za-z0-9]++){0,50}+"
# What follows must not make it a path, a file, a pattern or a slot.
_NAME = (
    rf"(?P<name>{_WORD}(?::{_WORD}){{0,50}}+)"
    rf"(?![A-Za-z_/<{{\[$=@+À-ɏ-]|[.:][A-Za-z0-9<{{\[$/:-]|:?\*(?!\*)|:?\.\.\.|:…)"
)
_WHOLE_NAME = pattern(_NAME)
_TOOLS: dict[str, Wanted] = {
    rf"""Skill(?<!\wSkill)\([\s{{]{{0,20}}+(?:"?(?:skill|name|command)"? ?[=:] ?)?+["']?/?{_NAME}""": "skill",
    rf"""subagent_type["'`*]{{0,3}} ?[=:]\**+ ?["'`]{{0,2}}{_NAME}(?<!: the)""": "subagent",
    rf"""Task(?<![\w.]Task)(?:\(["']?| (?=[a-z0-9:-]++\())(?=[a-z]++[-:]){_NAME}(?=["'(),])""": "subagent",
    rf"""Agent(?<![\w.]Agent)\(["']?(?=[a-z]++[-:]){_NAME}(?=["'),])""": "subagent",
}
_CALLS = [(pattern(expression), wanted) for expression, wanted in _TOOLS.items()]
_SKILL_KEY = pattern(rf"""skill(?<![^\s"`]skill)"?: "?{_NAME}(?="|\r?\n)""")
_SKILL_TOOL = pattern(r"(?a)\bSkill\b")
_SLASH = pattern(rf"""/(?<![!#-')+-_a-{{}}~]/){_NAME}""")
_SLASH_IN_ANY_SCRIPT = pattern(r"`/(?P<name>[^\W_][\w-]*+)`")
# Each starts with a literal, which is searched for far faster than a choice.
_MARKED = [pattern(rf"{mark}[@$]?{_NAME}{mark}") for mark in ("`", r"\*\*")]
# An unmarked name is found by its colon, or by its last hyphen and its noun, and then read backwards.
_BEFORE_NOUN = r"[a-z0-9]*+ (?:<graph.skill-nouns>|<graph.agent-nouns>)\b"
_JOINTS = [word_pattern(rf":(?<=[a-z0-9]:)(?=[a-z]|{_BEFORE_NOUN})"), word_pattern(rf"-(?={_BEFORE_NOUN})")]
_BACKWARDS = pattern(r"[a-z0-9:-]++(?![A-Z_/.$])")
_NOUN_AFTER = word_pattern(r"(?i)[*`]{0,4} (?P<noun><graph.skill-nouns>|<graph.agent-nouns>)(?![a-z/_-])")
_NOUN_BEFORE = word_pattern(r"(?i)(?<![a-z/_-])(?P<noun><graph.skill-nouns>|<graph.agent-nouns>)[*:]{0,3} ?[*`]{1,3}\Z")
# Chinese, Japanese and Korean have no plural, so the noun that a count takes serves for one name too.
_UNSPACED_NOUN = word_pattern(r"[*`]{1,2} ?(?=[\u3040-\ud7af])(?P<noun><counts.skills>|<counts.agents>)")
ANY_NOUN = word_pattern(
    r"(?i)(?<![a-z])(?:<graph.skill-nouns>|<graph.agent-nouns>|<graph.command-nouns>|<counts.skills>|<counts.agents>)"
    r"s?(?![a-z])"
)
_LEAD = pattern(r"[ \t>]*+(?:[-*+]|\d++\.)[ *`/@$\[]++|(?P<cells>\|(?:[^|]*+\|)*+)[ *`/@$\[]*+")
_FIELDS: dict[str, Wanted] = {"skills": "skill", "agent": "subagent"}
_LONGEST = 100
_REACH = 300
_LONGEST_LEAD = 1000


class NameUse(NamedTuple):
    """`form` is how the name is written, and `wanted` what that says it is.

    A `field` is `skills` or `agent` in the frontmatter; `tool` is `Skill(x)`, `Agent(x)` or `subagent_type: x`;
    `slash` is `/x`. A name in backticks, in bold or with a prefix is a `noun` if the text calls it a skill or an
    agent, `listed` if it leads an item or a cell under such a title, and else `marked`. `prose` is a plain word
    before such a noun. The names of one list, table column or line have the same `series`.
    """

    name: str
    span: Span
    form: Form
    wanted: Wanted
    series: int
    is_fenced: bool

    def fits(self, vertex: Vertex) -> bool:
        return not self.wanted or (self.wanted == "subagent") == (vertex.kind == "subagent")


def _uses(document: Document) -> list[NameUse]:
    blocks = sorted((*(fence.span for fence in document.fences), *document.indented_code))
    uses = {use.span.start: use for use in _in_fields(document.frontmatter.root)} if document.frontmatter else {}
    for span, form, wanted in _in_text(document.text):
        if span.start in uses or span.end - span.start > _LONGEST or span_at(document.comments, span.start):
            continue
        series, title = _series(document, span.start)
        # In the frontmatter, `Skill(x)` is a permission.
        is_permission = form == "tool" and span.start < document.body.start
        shown: Form = "noun" if is_permission else "listed" if form == "marked" and ANY_NOUN.search(title) else form
        if (block := span_at(blocks, span.start)) and series < 0:
            series = -block.start - 1  # Its rows are no part of the list round it.
        uses[span.start] = NameUse(document.source.slice(span), span, shown, wanted, series, block is not None)
    return [uses[start] for start in sorted(uses)]


def _in_fields(root: Node) -> Iterator[NameUse]:
    for key, wanted in _FIELDS.items():
        if field := root.get(key):
            for item in names_in(Located("", field)):
                if _WHOLE_NAME.fullmatch(item.node.string or ""):
                    yield NameUse(item.node.raw, item.span, "field", wanted, field.span.start, False)


def _in_text(text: str) -> Iterator[tuple[Span, Form, Wanted]]:
    """The more telling forms come first."""
    for call, wanted in _CALLS:
        yield from ((Span(*found.span("name")), "tool", wanted) for found in call.finditer(text))
    for found in _SKILL_KEY.finditer(text):
        # Data has such a key too, so it is a call only where the tool is named.
        is_call = _SKILL_TOOL.search(text, max(found.start() - _REACH, 0), found.start())
        yield Span(*found.span("name")), "tool" if is_call else "marked", "skill"
    for found in (*_SLASH.finditer(text), *_SLASH_IN_ANY_SCRIPT.finditer(text)):
        yield Span(*found.span("name")), "slash", "skill"
    for found in (found for marked in _MARKED for found in marked.finditer(text)):
        yield from _described(text, Span(*found.span("name")), is_marked=True)
    for anchor in (anchor for joint in _JOINTS for anchor in joint.finditer(text)):
        before = _BACKWARDS.match(text[max(anchor.start() - _LONGEST, 0) : anchor.start()][::-1])
        if before and (word := _WHOLE_NAME.match(text, anchor.start() - before.end())):
            yield from _described(text, Span(*word.span()), is_marked=":" in word[0])


def _described(text: str, span: Span, *, is_marked: bool) -> Iterator[tuple[Span, Form, Wanted]]:
    name = text[span.start : span.end]
    is_compound = "-" in name or ":" in name
    if not name.islower() or not (is_marked or is_compound):
        return
    noun = _NOUN_AFTER.match(text, span.end) or _UNSPACED_NOUN.match(text, span.end)
    if noun := noun or _NOUN_BEFORE.search(text, max(span.start - 20, 0), span.start):
        is_skill = any(noun["noun"].lower() in word_set(nouns) for nouns in ("graph.skill-nouns", "counts.skills"))
        wanted: Wanted = "skill" if is_skill else "subagent"
        yield span, "noun" if is_marked else "prose", wanted
    elif is_compound and is_marked:
        yield span, "marked", ""


def _series(document: Document, offset: int) -> tuple[int, str]:
    """A number for the list, the column or the line, and the title of a list or a column."""
    line = document.source.line_at(offset).start
    lead = _LEAD.fullmatch(document.text, line, offset) if offset - line < _LONGEST_LEAD else None
    if lead and lead["cells"] and (table := span_at(document.table_spans, offset)):
        column, header = lead["cells"].count("|"), document.source.line_at(table.start)
        titles = document.text[header.start : min(header.end, header.start + _LONGEST_LEAD)].split("|")
        return -table.start - column, "".join(titles[column : column + 1])
    section = document.section_at(offset) if lead else None
    return (-section.heading.span.start - 1, section.heading.text) if section else (line, "")


NAME_USES = Fact("name-uses", ENTRY_ROLES | {Role.REFERENCE}, _uses)
