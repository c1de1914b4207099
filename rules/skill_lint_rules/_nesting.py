"""Pair code fences as brackets, which is how an author who nests them reads them."""

import re
from itertools import islice, zip_longest

from skill_lint.api import Fence, Span, pattern

MARKER_LINE = pattern(r"(?m)^([ \t>]*+)(`{3,}+|~{3,}+)([^`\r\n]*+)\r?$")
_NOTHING_BELOW = pattern(r"\n?+[ \t>]*+(?:[\r\n]|\Z|</\w)")
_MOST_MARKERS = 200


def line_above(text: str, offset: int) -> str:
    end = max(text.rfind("\n", 0, offset), 0)
    return text[text.rfind("\n", 0, end) + 1 : end].strip(" \t\r>")


def intended_closer(text: str, fence: Fence) -> Span | None:
    """The marker that ends `fence` if the blocks inside it are skipped. None if it holds none, or on any doubt."""
    marker = text[fence.marker.start : fence.marker.end]
    found = islice(MARKER_LINE.finditer(text, fence.content.start), _MOST_MARKERS)
    lines = [line for line in found if line[2].startswith(marker)]
    if lines and _starts_anew(text, fence, lines[0]):
        return None
    indent = fence.marker.start - text.rfind("\n", 0, fence.marker.start) - 1
    opened: list[re.Match[str]] = []
    for line, following in zip_longest(lines, lines[1:]):
        can_be_closed = following is not None and not following[3].strip()
        if line[3].strip():
            opened.append(line)
        elif opened:
            if not opened.pop()[3].strip() and _looks_like_opener(text, line):
                return None
        elif can_be_closed and _looks_like_opener(text, line):
            opened.append(line)
        elif line is lines[0] or len(line[1]) != indent or (can_be_closed and not _looks_like_opener(text, following)):
            return None
        else:
            return Span(*line.span(2))
        if len(opened) > 2:
            break
    return None


def _starts_anew(text: str, fence: Fence, line: re.Match[str]) -> bool:
    """More code of the same language, under a heading of its own, follows a block whose closer was forgotten."""
    is_same_code = fence.language not in ("", "markdown", "md") and line[3].strip() == fence.language
    code = text[fence.content.start : line.start()].rstrip()
    is_in_string = "<<" in code or code.count('"""') % 2 == 1
    return is_same_code and not is_in_string and code.rpartition("\n")[2].startswith("##")


def _looks_like_opener(text: str, line: re.Match[str]) -> bool:
    """Code follows it at once, and a gap, a label or a heading stands above it."""
    above = line_above(text, line.start(2))
    is_introduced = not above or above.rstrip("*").endswith((":", "：")) or above.startswith(("#", "**", "```"))
    return is_introduced and not _NOTHING_BELOW.match(text, line.end())
