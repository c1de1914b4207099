"""A value together with the file that it was read from."""

from typing import NamedTuple

from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Problem
from skill_lint.text.span import Span


class Located(NamedTuple):
    path: str
    node: Node

    @property
    def span(self) -> Span:
        return self.node.span

    def each(self) -> "list[Located]":
        """The items of a list, or the value itself; nothing for a null."""
        if self.node.kind == "list":
            return [Located(self.path, item) for item in self.node.items]
        return [] if self.node.kind == "null" else [self]


def problem_at(place: Located, message: str, advice: str = "") -> Problem:
    return Problem(message, place.span, advice, place.path)
