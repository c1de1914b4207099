"""Regular expressions that come from the repository, and so must not be able to hang a run."""

import re
from functools import lru_cache
from typing import Any

from skill_lint.text.span import Span

_SECONDS = 1.0
_MOST_REPEATS = 100_000


class PatternError(ValueError):
    """A pattern is invalid or too slow. The message continues "the pattern ..."."""


@lru_cache(maxsize=512)
def compile_user_pattern(expression: str) -> Any:
    """Raises `PatternError`."""
    import regex

    if _repeats(expression) > _MOST_REPEATS:
        raise PatternError("repeats too many times")
    try:
        return regex.compile(expression)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        raise PatternError(f"is not a regular expression: {error}") from error


def _repeats(expression: str) -> int:
    """A bound on how far counted repeats are unrolled, which compiling does with no time limit."""
    alone, nested = 1, 1
    for group, least in re.findall(r"(\)?)\{(\d{1,12})", expression):
        if group:
            nested *= max(int(least), 1)
        else:
            alone = max(alone, int(least))
    return alone * nested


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
