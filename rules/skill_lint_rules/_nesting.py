"""Pair code fences as brackets, which is how an author who nests them reads them."""

import re
from itertools import islice, pairwise

from skill_lint.api import Span, pattern
from skill_lint.syntax.elements import Fence

MARKER_LINE = pattern(r"(?m)^([ \t>]*+)(`{3,}+|~{3,}+)([^`\r\n]*+)\r?$")
_NOTHING_BELOW = pattern(r"\n?[ \t>]*+(?:[\r\n]|\Z|</\w|---)")
_MOST_MARKERS = 200


def line_above(text: str, offset: int) -> str:
    end = max(text.rfind("\n", 0, offset), 0)
    return text[text.rfind("\n", 0, end) + 1 : end].strip(" \t\r>")


def intended_closer(text: str, fence: Fence) -> Span | None:
    """The marker that ends `fence` if the blocks inside it are skipped. None if it holds none, or on any doubt."""
    marker = text[fence.marker.start : fence.marker.end]
    found = islice(MARKER_LINE.finditer(text, fence.content.start), _MOST_MARKERS)
    lines = [line for line in found if line[2].startswith(marker)]
    depth = 0
    for line, following in pairwise((*lines, None)):
        if line is None:
            break
        if line[3].strip():
            depth += 1
        elif depth:
            depth -= 1
        elif _opens(text, line, following):
            depth = 1
        else:
            is_settled = following is None or following[3].strip() or not _has_nothing_below(text, following)
            is_aligned = len(line[1]) == fence.marker.start - text.rfind("\n", 0, fence.marker.start) - 1
            return Span(*line.span(2)) if line is not lines[0] and is_settled and is_aligned else None
        if depth > 2:
            break
    return None


def _has_nothing_below(text: str, line: re.Match[str]) -> bool:
    return _NOTHING_BELOW.match(text, line.end()) is not None


def _opens(text: str, line: re.Match[str], following: re.Match[str] | None) -> bool:
    """A bare marker opens a block if code follows it at once, and the next marker can close that."""
    return following is not None and not following[3].strip() and not _has_nothing_below(text, line)
