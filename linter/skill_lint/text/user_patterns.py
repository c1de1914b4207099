"""Regular expressions that come from the repository, and so must not be able to hang a run."""

import re
from functools import lru_cache
from typing import Any

from skill_lint.text.patterns import pattern
from skill_lint.text.span import Span

_SECONDS = 1.0
_MOST_ITEMS = 200_000
_TOKEN = pattern(r"(\{(\d{1,12}+),?\d*+\}|\\.|\[\^?\]?(?:\\.|\[:\w++:\]|[^\]\\])*+\]?|\(\?#[^)]*+\)?|.)", re.DOTALL)
_COMMENT = pattern(r"(?<!\\)#.*|\s")


class PatternError(ValueError):
    """A pattern is invalid or too slow. The message continues "the pattern ..."."""


@lru_cache(maxsize=512)
def compile_user_pattern(expression: str) -> Any:
    """Raises `PatternError`."""
    import regex

    # The second reading is that of the flag `x`.
    if max(_unrolled_size(expression), _unrolled_size(_COMMENT.sub("", expression))) > _MOST_ITEMS:
        raise PatternError("repeats too many times")
    try:
        return regex.compile(expression)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        raise PatternError(f"is not a regular expression: {getattr(error, 'msg', error)}") from error


def _unrolled_size(expression: str) -> int:
    """How many items there are once counted repeats are unrolled, which compiling does with no time limit."""
    sizes, last = [0], 0  # of each open group, and of the item that a count would repeat
    for token, least in _TOKEN.findall(expression):
        if least:
            sizes[-1] += last * max(int(least) - 1, 0)
            last *= max(int(least), 1)
        elif token == "(":
            sizes.append(0)
        elif not token.startswith("(?#"):
            last = sizes.pop() if token == ")" and len(sizes) > 1 else 1
            sizes[-1] += last
        if sizes[-1] > _MOST_ITEMS:
            break
    return sum(sizes)


def find_user_pattern(expression: str, text: str, *, first_only: bool = False) -> list[Span]:
    """Where the pattern matches. Raises `PatternError`."""
    spans = []
    try:
        for found in compile_user_pattern(expression).finditer(text, timeout=_SECONDS):
            spans.append(Span(*found.span()))
            if first_only:
                break
    except (TimeoutError, MemoryError) as error:
        raise PatternError(f"takes more than {_SECONDS:g} s to match") from error
    return spans
