"""Regular expressions that cost nothing until they are used."""

import re
from collections.abc import Callable
from typing import Any, cast


class _LazyPattern:
    def __init__(self, expression: Callable[[], str], flags: int) -> None:
        self._expression, self._flags = expression, flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        value = getattr(re.compile(self._expression(), self._flags), name)
        setattr(self, name, value)
        return value


def pattern(expression: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`, deferred: compiling every rule's patterns would dominate a cached run."""
    return deferred_pattern(lambda: expression, flags)


def deferred_pattern(expression: Callable[[], str], flags: int = 0) -> re.Pattern[str]:
    """A pattern whose text is also made on first use."""
    return cast("re.Pattern[str]", _LazyPattern(expression, flags))


KEBAB_CASE = pattern(r"[a-z0-9]+(?:-[a-z0-9]+)*")
