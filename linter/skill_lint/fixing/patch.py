"""A plan as a patch for `git apply`. It is made of bytes, so line endings and encodings pass through."""

import os
import re
from collections.abc import Callable, Iterator
from difflib import Match, SequenceMatcher
from io import BytesIO

from skill_lint.fixing.plan import Change, FixPlan
from skill_lint.text.credentials import masked
from skill_lint.text.source import Source
from skill_lint.workspace.workspace import SymlinkText

_NEEDS_QUOTES = re.compile(rb'[^ -~]|["\\]')
_WINDOW_LINES = 500


class _WindowedMatcher(SequenceMatcher[bytes]):
    """Matching whole files takes quadratic time when they differ in many places."""

    def __init__(self, before: list[bytes], after: list[bytes]) -> None:
        super().__init__(None, (), ())
        self._before, self._after = before, after

    def get_matching_blocks(self) -> list[Match]:
        blocks: list[Match] = []
        old = new = 0
        while old < len(self._before) and new < len(self._after):
            window = self._before[old : old + _WINDOW_LINES], self._after[new : new + _WINDOW_LINES]
            *matches, end = SequenceMatcher(None, *window).get_matching_blocks()
            for match in matches:
                _extend(blocks, Match(old + match.a, new + match.b, match.size))
            last = matches[-1] if matches else end
            old, new = old + last.a + last.size, new + last.b + last.size
        return [*blocks, Match(len(self._before), len(self._after), 0)]


def _extend(blocks: list[Match], match: Match) -> None:
    if blocks and match.a - blocks[-1].a == match.b - blocks[-1].b == blocks[-1].size:
        blocks[-1] = blocks[-1]._replace(size=blocks[-1].size + match.size)
    else:
        blocks.append(match)


def without_credentials(plan: FixPlan) -> FixPlan:
    """Whole files are masked, since a hunk may show only the last lines of a key."""
    return plan._replace(changes={path: Change(*map(_masked, change)) for path, change in plan.changes.items()})


def _masked(content: bytes) -> bytes:
    source = Source.decode("", content)
    hidden = masked(source.exact)
    return content if hidden == source.exact else source.encode(hidden)


def render_patch(plan: FixPlan, name_of: Callable[[str], str]) -> bytes:
    return b"".join(line for path, change in plan.changes.items() for line in _file_patch(name_of(path), change))


def _file_patch(name: str, change: Change) -> Iterator[bytes]:
    old, new = _header_name(f"a/{name}"), _header_name(f"b/{name}")
    yield b"diff --git %s %s\n" % (old, new)
    if isinstance(change.after, SymlinkText):
        yield b"index 0000000..0000000 120000\n"
    # For git, only a line feed ends a line, and only a tab ends a name that has a space.
    before, after = BytesIO(change.before).readlines(), BytesIO(change.after).readlines()
    end = b"\t" if " " in name else b""
    yield b"--- %s\n+++ %s\n" % (old + end, new + end)
    for line in _hunks(before, after):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _hunks(before: list[bytes], after: list[bytes]) -> Iterator[bytes]:
    for steps in _WindowedMatcher(before, after).get_grouped_opcodes():
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = steps[0], steps[-1]
        yield b"@@ -%s +%s @@\n" % (_range(old_start, old_end), _range(new_start, new_end))
        for kind, old_start, old_end, new_start, new_end in steps:
            yield from ((b" " if kind == "equal" else b"-") + line for line in before[old_start:old_end])
            if kind != "equal":
                yield from (b"+" + line for line in after[new_start:new_end])


def _range(start: int, end: int) -> bytes:
    """An empty range is named by the line above it."""
    return b"%d" % end if end - start == 1 else b"%d,%d" % (start + (end > start), end - start)


def _header_name(name: str) -> bytes:
    escaped, count = _NEEDS_QUOTES.subn(lambda found: b"\\%03o" % found[0][0], os.fsencode(name))
    return b'"%s"' % escaped if count else escaped
