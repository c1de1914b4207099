"""A plan as a patch for `git apply`. It is made of bytes, so line endings and encodings pass through."""

import os
import re
from collections.abc import Callable, Iterator
from difflib import diff_bytes, unified_diff
from io import BytesIO

from skill_lint.fixing.plan import Change, Plan

_NEEDS_QUOTES = re.compile(rb'[^ -~]|["\\]')


def render_patch(plan: Plan, name_of: Callable[[str], str]) -> bytes:
    return b"".join(line for path, change in plan.changes.items() for line in _file_patch(name_of(path), change))


def _file_patch(name: str, change: Change) -> Iterator[bytes]:
    old, new = _header_name(f"a/{name}"), _header_name(f"b/{name}")
    yield b"diff --git %s %s\n" % (old, new)
    # For git, only a line feed ends a line, and only a tab ends a name that has a space.
    before, after = BytesIO(change.before).readlines(), BytesIO(change.after).readlines()
    end = b"\t" if " " in name else b""
    for line in diff_bytes(unified_diff, before, after, old + end, new + end):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _header_name(name: str) -> bytes:
    escaped, count = _NEEDS_QUOTES.subn(lambda found: b"\\%03o" % found[0][0], os.fsencode(name))
    return b'"%s"' % escaped if count else escaped
