"""Tell where files went, by their content. Git's own detection would run filters, and miss an unstaged move."""

from collections import Counter
from collections.abc import Iterable

from skill_lint.workspace.workspace import Workspace

_LEAST_LIKENESS = 0.5
# A line that many files share says nothing about any of them, and would make the search quadratic.
_MOST_OWNERS = 20


def find_renames(before: Workspace, gone: Iterable[str], after: Workspace, arrived: Iterable[str]) -> dict[str, str]:
    """The new path by the old one, for files that have kept at least half of their text."""
    old_lines = {path: _lines(before, path) for path in sorted(gone)}
    owners: dict[str, list[str]] = {}
    namesakes: dict[tuple[str, ...], list[str]] = {}
    for path, lines in old_lines.items():
        namesakes.setdefault(_tail(path), []).append(path)
        for line in lines:
            owners.setdefault(line, []).append(path)
    pairs = []
    for new in arrived if old_lines else ():
        lines = _lines(after, new)
        votes = Counter(old for line in lines for old in owners.get(line, ())[:_MOST_OWNERS])
        for old in {*dict(votes.most_common(_MOST_OWNERS)), *namesakes.get(_tail(new), ())[:_MOST_OWNERS]}:
            likeness = _size(lines & old_lines[old]) / max(_size(lines), _size(old_lines[old]))
            if likeness >= _LEAST_LIKENESS:
                pairs.append((likeness, len({*old.split("/")} & {*new.split("/")}), old, new))
    renames: dict[str, str] = {}
    taken: set[str] = set()
    for _, _, old, new in sorted(pairs, reverse=True):
        if old not in renames and new not in taken:
            renames[old] = new
            taken.add(new)
    return renames


def _tail(path: str) -> tuple[str, ...]:
    return tuple(path.split("/")[-2:])


def _lines(workspace: Workspace, path: str) -> frozenset[str]:
    """Files without text are all alike, and only their paths tell them apart."""
    return frozenset(filter(None, map(str.strip, workspace.source(path).text.splitlines()))) or frozenset("\n")


def _size(lines: Iterable[str]) -> int:
    return sum(map(len, lines))
