"""The skills that prose scenarios name."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.api import Span, pattern

# A name may be wrapped after one of its hyphens.
_NAME = pattern(
    r"""\bSkill\(["'](?P<called>[\w-]{1,100})["']"""
    r"|(?<![\w-])(?P<bare>sub-[a-z0-9]++(?:(?:-(?:\r?\n[ \t]{0,12})?|_)[a-z0-9]++){0,8})(?![\w<{-])"
)


class Name(NamedTuple):
    text: str
    span: Span
    is_call: bool


def names_in(text: str) -> Iterator[Name]:
    for found in _NAME.finditer(text):
        group = "called" if found["called"] else "bare"
        yield Name("".join(found[group].split()), Span(*found.span(group)), group == "called")
