"""What the rules about single characters share."""

from collections.abc import Sequence

from skill_lint.api import Related, Span
from skill_lint.toolkit import counted

_MOST_RELATED = 10


def others(spans: Sequence[Span]) -> tuple[Related, ...]:
    """A file gets one finding, which points at the first few further places."""
    return tuple(Related("Also here.", span) for span in spans[1 : _MOST_RELATED + 1])


def how_many_more(spans: Sequence[Span]) -> str:
    return f" The file has {counted(len(spans) - 1, 'more such place')}." if len(spans) > 1 else ""
