"""Compare a lint with a baseline, and bring the baseline up to date."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from skill_lint.baseline.baseline_file import read_entries, write_entries
from skill_lint.baseline.entries import BaselineEntry, entries_of, followed, unmatched
from skill_lint.baseline.location import baseline_path
from skill_lint.baseline.moves import find_moves
from skill_lint.engine.findings import LintResult
from skill_lint.engine.project import Project
from skill_lint.errors import SkillLintError
from skill_lint.text.severity import reaches
from skill_lint.workspace.listing import Listing
from skill_lint.workspace.workspace import Workspace


class Update(NamedTuple):
    """The file that was written, how many entries it has, and how many came and went."""

    path: Path
    total: int
    added: int
    removed: int


def load_baseline(project: Project, path: Path) -> list[BaselineEntry]:
    """The entries, with former rule ids replaced."""
    find = project.selection.catalog.get
    return [entry._replace(rule=rule.id) if (rule := find(entry.rule)) else entry for entry in read_entries(path)]


class Comparison(NamedTuple):
    """`known` are the entries, at the paths that their files have now. `new` are indexes of findings, and `stale` of
    the entries that this run looked for and did not find.
    """

    known: Sequence[BaselineEntry]
    new: list[int]
    stale: list[int]


def compare(
    project: Project, workspace: Workspace, current: Sequence[BaselineEntry], known: Sequence[BaselineEntry]
) -> Comparison:
    moves = find_moves(known, current, workspace)
    known = [followed(entry, moves) for entry in known] if moves else known
    found, listed = (_at_real_places(entries, workspace.listing) for entries in (current, known))
    new, unfound = unmatched(found, listed, set(moves.values()), may_be_reworded=True)
    return Comparison(known, new, [index for index in unfound if _was_sought(project, known[index])])


def _at_real_places(entries: Sequence[BaselineEntry], listing: Listing) -> list[BaselineEntry]:
    """A finding is the same one, whether it is reported at a symlink or at its file."""
    return [e._replace(path=listing.resolve(e.path)) if listing.is_file(e.path) else e for e in entries]


def _was_sought(project: Project, entry: BaselineEntry) -> bool:
    selection = project.selection
    rule = selection.catalog.get(entry.rule)
    would_run = rule is None or selection.is_enabled(rule, entry.path)
    return would_run and project.reports(entry.path) and reaches(entry.severity, project.settings.show)


def write_baseline(project: Project, outcome: LintResult, given: Path | None = None, *, prune: bool = False) -> Update:
    """Record the findings that `outcome` shows; with `prune`, only drop stale entries.

    Entries for paths and rules that the run left out stay, and so do those that still match, with their files' moves.
    """
    if outcome.crashes:
        crash = outcome.crashes[0]
        raise SkillLintError(f"The baseline was not written, since the rule {crash.rule} crashed: {crash.reason}")
    path, current = baseline_path(project, given), entries_of(outcome)
    stored = load_baseline(project, path) if prune or os.path.lexists(path) else []
    known, new, stale = compare(project, outcome.repository.workspace, current, stored)
    dropped = set(stale)
    kept = [entry for index, entry in enumerate(known) if index not in dropped]
    added = [] if prune else [current[index] for index in new]
    write_entries(path, kept + added)
    return Update(path, len(kept) + len(added), len(added), len(dropped))
