"""The folder trees that a page draws."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.api import Document, Span, pattern

_LINE = pattern(r"(?m)^(?P<lead>[│├└─| \t\xa0]*+)(?P<name>\S{1,200}+)(?P<remark>[^\r\n]*+)")
_DEEPEST = 30


class Drawn(NamedTuple):
    """A line. `top` is the name above the branches, if there is one, and `parts` lead down from it to this line's."""

    top: str
    parts: tuple[str, ...]
    span: Span
    remark: str

    @property
    def names(self) -> tuple[str, ...]:
        return self.top, *self.parts

    @property
    def with_remark(self) -> Span:
        return Span(self.span.start, self.span.end + len(self.remark))


def drawn_trees(document: Document) -> Iterator[list[Drawn]]:
    for fence in document.fences if "─" in document.text else ():
        tree: list[Drawn] = []
        top, above = "", dict[int, str]()
        for line in _LINE.finditer(document.text, *fence.content):
            depth = len(line["lead"])
            if depth:
                outer = [(level, name) for level, name in above.items() if level < depth][:_DEEPEST]
                above = dict([*outer, (depth, line["name"])])
            else:
                yield tree
                tree, top, above = [], line["name"], {}
            tree.append(Drawn(top, tuple(above.values()), Span(*line.span("name")), line["remark"]))
        yield tree
