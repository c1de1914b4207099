"""Take the known findings out of a lint."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from skill_lint.baseline.baseline import compare, load_baseline
from skill_lint.baseline.entries import BaselineEntry, entries_of
from skill_lint.baseline.location import baseline_in_use
from skill_lint.baseline.since import MergeBase
from skill_lint.engine.findings import LintResult
from skill_lint.engine.linter import Linter


class FilteredFindings(NamedTuple):
    """`outcome` has only the new findings. `known` counts the others, and `stale` entries matched none."""

    outcome: LintResult
    known: int
    stale: Sequence[BaselineEntry]


class KnownFindingFilter:
    """A finding is new if neither the baseline nor the merge base with `since` has it. Raises `SkillLintError`."""

    def __init__(self, linter: Linter, baseline: Path | None = None, since: str | None = None) -> None:
        self._project = linter.project
        self._baseline = load_baseline(linter.project, baseline) if baseline else []
        self._merge_base = MergeBase(linter, since) if since else None

    def sift(self, outcome: LintResult) -> FilteredFindings:
        current = entries_of(outcome)
        known, new, stale = compare(self._project, outcome.repository.workspace, current, self._baseline)
        if self._merge_base:
            new = sorted({*new} & {*self._merge_base.new_among(current, outcome.repository.workspace)})
        return FilteredFindings(
            outcome._replace(findings=[outcome.findings[index] for index in new]),
            len(current) - len(new),
            [] if outcome.crashes else [known[index] for index in stale],
        )


def without_known(linter: Linter, outcome: LintResult) -> LintResult:
    """The outcome less what the project's own baseline has, if there is one."""
    baseline = baseline_in_use(linter.project)
    return KnownFindingFilter(linter, baseline).sift(outcome).outcome if baseline else outcome
