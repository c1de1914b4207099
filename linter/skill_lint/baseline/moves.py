"""Follow the entries of a baseline to where their files are now."""

from collections import Counter
from collections.abc import Collection, Sequence

from skill_lint.baseline.entries import QUOTED, BaselineEntry, gist
from skill_lint.baseline.git_tree import GitTree
from skill_lint.baseline.history import has_history
from skill_lint.baseline.renames import find_renames
from skill_lint.text import paths
from skill_lint.workspace.workspace import Workspace

_MOST_CANDIDATES = 20


def find_moves(known: Sequence[BaselineEntry], current: Sequence[BaselineEntry], now: Workspace) -> dict[str, str]:
    """The new path by the old one. Git decides where it has the history, and the findings themselves elsewhere."""
    listed = {entry.path for entry in known}
    gone = {path for path in listed if not now.listing.has(path)}
    arrived = {entry.path for entry in current} - listed
    if not gone or not arrived:
        return {}
    if not has_history(now.root):
        return _by_findings([e for e in known if e.path in gone], [e for e in current if e.path in arrived])
    last = {path: now.renames.get(path, path) for path in gone}
    unstaged = [path for path in last.values() if path in (now.tracked or ()) and not now.listing.has(path)]
    renames = find_renames(GitTree(now, "HEAD"), unstaged, now, arrived) if unstaged else {}
    return {old: new for old, path in last.items() if (new := renames.get(path, path)) in arrived}


def _by_findings(gone: Collection[BaselineEntry], arrived: Collection[BaselineEntry]) -> dict[str, str]:
    """A file went where the most of its findings are found again, on the same lines of text."""
    holders: dict[object, list[str]] = {}
    for entry in arrived:
        holders.setdefault(_mark(entry), []).append(entry.path)
    votes = Counter((old.path, new) for old in gone for new in holders.get(_mark(old), ())[:_MOST_CANDIDATES])
    moves: dict[str, str] = {}
    for old, new in sorted(votes, key=lambda pair: (-votes[pair], -_shared_names(*pair), pair)):
        if old not in moves and new not in moves.values():
            moves[old] = new
    return moves


def _mark(entry: BaselineEntry) -> object:
    """A line without words, such as `---`, says nothing about its file, so the folder's name has to."""
    place = paths.name(entry.path) if any(map(str.isalnum, entry.text)) else tuple(entry.path.split("/")[-2:])
    return place, entry.rule, gist(QUOTED.sub("", entry.message)), entry.text


def _shared_names(one: str, other: str) -> int:
    return len({*one.split("/")} & {*other.split("/")})
