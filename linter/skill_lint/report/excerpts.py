"""The one place where a report quotes a line of the repository."""

from typing import NamedTuple

from skill_lint.engine.findings import Location
from skill_lint.model.repository import Repository

_LENGTH = 110
_LEAD_LENGTH = 40


class Excerpt(NamedTuple):
    before: str
    marked: str
    after: str


def excerpt(repository: Repository, location: Location) -> Excerpt | None:
    """The first line of a location, cut down to fit a terminal. A finding about a whole file has none."""
    source = repository.source(location.path)
    if location.span.end <= 0 or not source.text:
        return None
    line, start = source.masked[slice(*source.line(location.line))].replace("\t", " "), location.column - 1
    end = location.end_column - 1 if location.end_line == location.line else len(line)
    first = 0 if min(end, len(line)) <= _LENGTH else max(start - _LEAD_LENGTH, 0)
    last = first + _LENGTH
    return Excerpt(
        ("..." if first else "") + line[first:start],
        line[start : min(end, last)],
        line[end:last] + ("..." if len(line) > last else ""),
    )
