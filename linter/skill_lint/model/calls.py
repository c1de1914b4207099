"""Find where the body of a skill names other skills."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from skill_lint.model.detection import CALL
from skill_lint.model.facts import Fact
from skill_lint.model.roles import SKILL_ROLES
from skill_lint.syntax.document import Document, span_at
from skill_lint.text import paths
from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span
from skill_lint.text.words import word_pattern

_QUOTED_NAME = pattern(r"`+(?P<folder>(?:\./)?skills/)?(?P<name>\w[\w-]{0,99})(?P<suffix>\.md)?`+")
_SUB_NAME = pattern(r"(?<![\w-])sub-\w(?:[\w-]{0,98}\w)?(?![\w*<{-])")
_INVOKED = word_pattern(r"(?i)\b(?:<graph.invoke>|<graph.run>)(?: the)?(?: sub-skill:?)?[ *]{1,4}\Z")
_CALLER = word_pattern(r"(?i)\b<graph.caller>(?: <graph.caller-fillers>)*+[ :*`(]{1,8}\Z")
_NAME = pattern(r"/?[\w.:/-]+")


class Call(NamedTuple):
    """`form` is how it is written.

    `call` is `Skill("x")`, and `fenced` the same in a code block; `code` is `x` or `x.md` in backticks;
    `invoked` is a bare `sub-x` after a verb such as "invoke"; `word` is any other bare name or path, or
    the skill's own caller.
    """

    name: str
    span: Span
    form: Literal["call", "fenced", "code", "invoked", "word"]


def _calls(document: Document) -> list[Call]:
    found = list(_explicit(document)) if "Skill(" in document.text else []
    if paths.name(document.path).upper() != "SKILL.MD":
        taken = {call.span.start for call in found}
        for call in _names(document):
            if call.span.start not in taken:
                taken.add(call.span.start)
                found.append(call)
    if not found:
        return []
    live = (call for call in found if not span_at(document.comments, call.span.start))
    return sorted(live, key=lambda call: call.span)


def _explicit(document: Document) -> Iterator[Call]:
    blocks = sorted((*(fence.span for fence in document.fences), *document.indented_code))
    for call in CALL.finditer(document.text, document.body.start):
        if _NAME.fullmatch(call["name"]):
            found = Call(call["name"], Span(*call.span("name")), "fenced" if span_at(blocks, call.start()) else "call")
            is_caller = _CALLER.search(document.text, max(call.start() - 60, 0), call.start())
            yield found._replace(form="word") if is_caller else found


def _names(document: Document) -> Iterator[Call]:
    text = document.text
    for span in document.code_spans:
        if quoted := _QUOTED_NAME.fullmatch(text, *span):
            yield Call(quoted["name"], Span(*quoted.span("name")), "word" if quoted["folder"] else "code")
    for word in _SUB_NAME.finditer(text, document.body.start):
        is_invoked = _INVOKED.search(text, max(word.start() - 32, 0), word.start())
        yield Call(word[0], Span(*word.span()), "invoked" if is_invoked else "word")


CALLS = Fact("calls", SKILL_ROLES, _calls)
