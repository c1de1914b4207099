"""Characters that cannot be seen."""

import re
from unicodedata import name

from skill_lint.api import Source, pattern, quoted
from skill_lint.toolkit import Cause

_INVISIBLE = pattern(
    "[\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\u3164\ufeff\U000e0000-\U000e01ef]+|[\ufe00-\ufe0f]{3,}"
)
_OVERRIDE = pattern("[\u202d\u202e]")
_DIRECTION = pattern("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = pattern("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_FLAG = pattern("\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,6}\U000e007f")
# Three variation selectors in a row can only be data.
_CONCEALING = pattern(
    "[\\u202a-\\u202e\\u2066-\\u2069\\U000e0000-\\U000e007f]|[\\ufe00-\\ufe0f\\U000e0100-\\U000e01ef]{3}"
)
_FIRST_TAG = 0xE0000
LONGEST_HARMLESS_RUN = 2
CONTEXT = 120


def invisible_runs(source: Source) -> list[re.Match[str]]:
    """Those that no emoji and no script calls for."""
    if not _INVISIBLE.search(source.unusual) or source.text != source.exact:
        return []
    return [run for run in _INVISIBLE.finditer(source.text, source.start) if not _is_needed(run)]


def concealing_runs(source: Source) -> list[re.Match[str]]:
    """Those that can spell a text, or change the order of one."""
    return [run for run in invisible_runs(source) if _CONCEALING.search(run[0])]


def concealment(source: Source) -> Cause:
    """Two rules report it in Markdown, and a person needs to read it once."""
    return Cause(
        f"{quoted(source.path, 200)} holds text that a reviewer does not see.", "Remove the invisible characters."
    )


def around(run: re.Match[str], distance: int) -> tuple[str, str]:
    return run.string[max(run.start() - distance, 0) : run.start()], run.string[run.end() : run.end() + distance]


def _is_needed(run: re.Match[str]) -> bool:
    """Whether an emoji or the script around it calls for the characters."""
    flag = _FLAG.match(run.string, max(run.start() - 1, 0))
    if flag and flag.end() == run.end():
        return True
    if len(run[0]) > LONGEST_HARMLESS_RUN or _OVERRIDE.search(run[0]) or "\U000e0000" <= max(run[0]) < "\U000e0100":
        return False
    if _RIGHT_TO_LEFT.search("".join(around(run, CONTEXT))):
        return True
    return not _DIRECTION.search(run[0]) and max("".join(around(run, 1)), default="") >= "\u0590"


def describe(run: str) -> str:
    spelt = "".join(chr(ord(tag) - _FIRST_TAG) for tag in run if " " <= chr(max(ord(tag) - _FIRST_TAG, 0)) <= "~")
    if spelt.strip():
        return f"Invisible tag characters spell {quoted(spelt)}, which the model reads and a reviewer does not see."
    character = f"U+{ord(run[0]):04X} ({name(run[0], 'unassigned').lower()})"
    if _DIRECTION.match(run):
        return f"{character} shows the text in another order than the model reads it."
    return f"{character} is invisible, so the text is not what it appears to be."
