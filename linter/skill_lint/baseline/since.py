"""The findings that the merge base already had."""

from collections.abc import Sequence

from skill_lint.baseline.entries import BaselineEntry, entries_of, followed, unmatched
from skill_lint.baseline.git_tree import GitTree
from skill_lint.baseline.history import merge_base
from skill_lint.baseline.renames import find_renames
from skill_lint.engine.linter import Linter
from skill_lint.workspace.workspace import Workspace


class MergeBase:
    """The merge base is linted with today's settings, so a change of settings alone makes nothing new."""

    def __init__(self, linter: Linter, ref: str) -> None:
        project = linter.project
        commit = merge_base(project.root, ref)
        self._snapshot = GitTree(Workspace(project.root), commit)
        # A file may have moved into the paths given from anywhere.
        whole = linter if "" in project.targets else Linter(project._replace(targets=frozenset(("",))))
        self._entries = entries_of(whole.lint(self._snapshot))
        linter.base = self._snapshot

    def new_among(self, current: Sequence[BaselineEntry], workspace: Workspace) -> list[int]:
        gone = {entry.path for entry in self._entries if not workspace.listing.is_file(entry.path)}
        arrived = {entry.path for entry in current if not self._snapshot.listing.is_file(entry.path)}
        renames = find_renames(self._snapshot, gone, workspace, arrived)
        known = [followed(entry, renames) for entry in self._entries] if renames else self._entries
        return unmatched(current, known, set(renames.values()))[0]
