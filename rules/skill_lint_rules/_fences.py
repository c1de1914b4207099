"""Find where the parser pairs code fences otherwise than their author did.

One missing or early closer turns the fences after it inside out, so each cause is given once, with
the stretch of the file that it garbles. Other rules keep out of those stretches.
"""

from bisect import bisect_right
from functools import lru_cache
from typing import Literal, NamedTuple

from skill_lint.api import Document, Fence, Span, pattern
from skill_lint.toolkit import span_at
from skill_lint_rules._nesting import MARKER_LINE, intended_closer, line_above

_LANGUAGE = pattern(r"[ \t]?[\w{.!\[<$]")
_BLANK = pattern(r"[ \t>]*+(?:[\r\n]|\Z)")
Kind = Literal["unclosed", "nested", "in-html", "stray"]
_MOST_INNER_BLOCKS = 40
_MARKDOWN = ("markdown", "md", "mdx")


class BrokenFence(NamedTuple):
    """`inner` is the marker that was meant to open another block while `fence` was still open.

    With `in-html`, it is the opener that an HTML tag on the line above hides, and `fence` starts at its closer.
    With `stray`, it is the opener of a block whose closer ends `fence` instead.
    With `nested`, `closer` is the marker that was meant to close `fence`, if that is clear.
    """

    kind: Kind
    fence: Fence
    inner: Span | None
    garbled: Span
    closer: Span | None = None


@lru_cache(maxsize=1)
def troubles(document: Document) -> tuple[BrokenFence, ...]:
    return _Pairing(document).troubles() if document.fences else ()


@lru_cache(maxsize=1)
def _garbled(document: Document) -> list[Span]:
    return [trouble.garbled for trouble in troubles(document)]


def is_garbled(document: Document, offset: int) -> bool:
    return span_at(_garbled(document), offset) is not None


def looks_like_closer(text: str, fence: Fence) -> bool:
    """A bare marker that clings to the text above it, and has a blank line below."""
    return _clings(text, fence) and _BLANK.match(text, fence.content.start) is not None


def _clings(text: str, fence: Fence) -> bool:
    above = line_above(text, fence.marker.start)
    return not fence.info and bool(above) and not above.endswith(":")


class _Pairing:
    def __init__(self, document: Document) -> None:
        self.text = document.text
        self.document = document
        self.fences = document.fences
        self.inner = [self._inner_openers(fence) for fence in self.fences]

    def troubles(self) -> tuple[BrokenFence, ...]:
        found: list[BrokenFence] = []
        index = settled = 0
        while index < len(self.fences):
            kind: Kind
            closer = None
            if hidden := self._opener_in_html(index):
                kind, first, last = "in-html", index, self._recovery(index)
            elif hidden := self._swallowed_opener(index):
                kind, first, last = "stray", index, index
            elif not self.inner[index] and self.fences[index].is_closed and not self._may_hold_bare_block(index):
                index += 1
                continue
            elif nesting := self._nesting(index, settled):
                kind, (first, closer) = "nested", nesting
                last = self._recovery(max(self._index_at(closer.start), index))
            elif self._holds_bare_block(index):
                kind, first, last = "nested", index, self._recovery(index)
            elif not self._is_bare_closer(index) and (outer := self._outer_closer(index)) is not None:
                kind, first, last = "nested", index, self._recovery(outer)
            else:
                kind, first, last = "unclosed", self._cause(index, settled), self._spill(index)
            fence = self.fences[first]
            inner = hidden or next(iter(self.inner[first]), self._closer(fence) if fence.is_closed else None)
            end = self.fences[last].span.end
            if kind == "stray" and fence.info and last + 1 < len(self.fences) and not self.fences[last + 1].info:
                end = self.fences[last + 1].span.start  # The sample was meant to go on to this marker.
            is_closer = looks_like_closer(self.text, fence)
            if is_closer and first == settled and found and found[-1].kind == "nested":
                # The closer of a sample that is still inside out.
                found[-1] = found[-1]._replace(garbled=Span(found[-1].garbled.start, end))
            else:
                start = self._paragraph_above(first) if is_closer and kind == "unclosed" else fence.span.start
                found.append(BrokenFence(kind, fence, inner, Span(start, end), closer))
            index = settled = last + 1
        return tuple(found)

    def _nesting(self, index: int, settled: int) -> tuple[int, Span] | None:
        """The outer block and its intended closer. A marker that closes nothing may be that closer."""
        fence = self.fences[index]
        if not self._is_bare_closer(index):
            closer = intended_closer(self.text, fence) if fence.is_closed else None
            return (index, closer) if closer else None
        for first in range(index - 1, max(settled, index - _MOST_INNER_BLOCKS) - 1, -1):
            closer = intended_closer(self.text, self.fences[first])
            if closer and closer.start == fence.marker.start:
                return first, closer
            if self.fences[first].info:
                break
        return None

    def _is_bare_closer(self, index: int) -> bool:
        fence = self.fences[index]
        is_last = fence.content.start >= len(self.text)
        return not fence.info and (is_last or _BLANK.match(self.text, fence.content.start) is not None)

    def _index_at(self, offset: int) -> int:
        return bisect_right(self.fences, offset, key=lambda fence: fence.span.start) - 1

    def _inner_openers(self, fence: Fence) -> list[Span]:
        """Markers with a language whose closers would close `fence` itself."""
        text = self.text
        marker = text[fence.marker.start : fence.marker.end]
        if text.find(marker, *fence.content) < 0:
            return []
        column = self._column(fence)
        lines = list(MARKER_LINE.finditer(text, *fence.content))
        openers: list[Span] = []
        for line in lines:
            if not line[2].startswith(marker) or (">" in line[1] and not fence.depth):
                continue
            if _LANGUAGE.match(line[3]):
                openers.append(Span(line.start(2), line.start(3) + len(line[3].rstrip())))
            elif openers and not line[3].strip():
                openers.pop()  # indented too far to close the outer block
        is_near = any(opener.start - text.rfind("\n", 0, opener.start) - 1 < column + 4 for opener in openers)
        return openers if is_near else []

    def _opener_in_html(self, index: int) -> Span | None:
        """After `<Good>` and no blank line an opener is raw HTML, and a blank line in the code exposes its closer."""
        fence, document = self.fences[index], self.document
        if fence.info:
            return None
        start = self.fences[index - 1].span.end if index else document.body.start
        marker = document.source.slice(fence.marker)
        if self.text.find(marker, start, fence.span.start) < 0:
            return None
        lines = MARKER_LINE.finditer(self.text, start, fence.span.start)
        hidden = [Span(*line.span(2)) for line in lines if span_at(document.html, line.start(2))]
        return hidden[-1] if len(hidden) % 2 else None

    def _swallowed_opener(self, index: int) -> Span | None:
        """A formatter lengthens a stray fence, and with it the closer of the next block, so the two pair up."""
        fence = self.fences[index]
        if fence.marker.end - fence.marker.start == 3 or not fence.is_closed:
            return None
        lines = list(MARKER_LINE.finditer(self.text, *fence.content))
        is_opener = len(lines) % 2 == 1 and _LANGUAGE.match(lines[-1][3]) is not None
        # A sample may well show just an opener. Text is swallowed only where a gap comes before it.
        is_opener = is_opener and (self._is_bare_closer(index) or not line_above(self.text, lines[-1].start(2)))
        return Span(*lines[-1].span(2)) if is_opener and not self.inner[index] else None

    def _paragraph_above(self, index: int) -> int:
        """Where the lines start that cling to a closer without an opener. They were meant as code."""
        start = self.fences[index - 1].span.end if index else self.document.body.start
        end = self.fences[index].span.start
        return max(start, *(self.text.rfind(gap, start, end) for gap in ("\n\n", "\n\r\n")))

    def _closer(self, fence: Fence) -> Span:
        return Span(self.text.find(self.text[fence.marker.start], fence.content.end), fence.span.end)

    def _closer_looks_like_opener(self, fence: Fence) -> bool:
        below = self.text.find("\n", fence.span.end) + 1
        if not fence.is_closed or not below or _BLANK.match(self.text, below):
            return False
        above = line_above(self.text, fence.content.end)
        return not above or above.endswith((":", ":**")) or above.startswith("#")

    def _may_hold_bare_block(self, index: int) -> bool:
        fence = self.fences[index]
        if not self._closer_looks_like_opener(fence) or index + 1 == len(self.fences) or self.fences[index + 1].info:
            return False
        is_cut = self._is_bare_closer(index + 1) and not self._is_bare_closer(index)
        return self._holds_bare_block(index) or (is_cut and intended_closer(self.text, fence) is not None)

    def _holds_bare_block(self, index: int) -> bool:
        """Whether a Markdown sample is cut in two by an inner block that has no language."""
        fence, following = self.fences[index], self.fences[index + 1 : index + 2]
        return (
            fence.language in _MARKDOWN
            and not self.inner[index]
            and any(after.is_closed and not self.inner[index + 1] for after in following)
            and self._closer_looks_like_opener(fence)
            and (looks_like_closer(self.text, following[0]) or self._is_doubled_closer(following[0]))
        )

    def _is_doubled_closer(self, fence: Fence) -> bool:
        """The closers of an inner block and of the outer one make an empty block."""
        return _clings(self.text, fence) and fence.content.start >= fence.content.end

    def _outer_closer(self, index: int) -> int | None:
        """The fence that opens at the marker which was meant to close the one at `index`."""
        if not self.inner[index] or not self.fences[index].is_closed:
            return None
        is_sample = self.fences[index].language in _MARKDOWN
        # The search is bounded, to stay linear in a file that is nothing but broken fences.
        for later in range(index + 1, min(index + _MOST_INNER_BLOCKS, len(self.fences))):
            fence = self.fences[later]
            if not fence.info and (self.inner[later] or not fence.is_closed or looks_like_closer(self.text, fence)):
                return later
            is_empty = fence.content.start >= fence.content.end  # The closer was written twice.
            if not fence.info and is_sample and (is_empty or _BLANK.match(self.text, fence.content.start)):
                return later
        return None

    def _recovery(self, index: int) -> int:
        """The last of the fences from `index` on that are inside out. A marker with a language ends the run."""
        while not self.inner[index] and index + 1 < len(self.fences) and not self.fences[index + 1].info:
            index += 1
        return index

    def _cause(self, index: int, settled: int) -> int:
        """Go back over inside-out fences to the one that lacks its closer."""
        while (
            index > settled
            and _clings(self.text, self.fences[index])
            and self._closer_looks_like_opener(self.fences[index - 1])
            and self.text[self.fences[index - 1].span.end : self.fences[index].span.start].strip()
        ):
            index -= 1
        return index

    def _spill(self, index: int) -> int:
        """A block that its list item cuts short leaves its closer behind, to open another block."""
        following = self.fences[index + 1 : index + 2]
        if self.fences[index].is_closed or not following or following[0].info:
            return index
        is_stray = self.inner[index + 1] or not following[0].is_closed or looks_like_closer(self.text, following[0])
        is_stray = is_stray or self._column(following[0]) == self._column(self.fences[index]) > 0 == following[0].depth
        return self._recovery(index + 1) if is_stray else index

    def _column(self, fence: Fence) -> int:
        return fence.marker.start - self.text.rfind("\n", 0, fence.marker.start) - 1
