"""What fixing would do."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from skill_lint.engine.findings import LintResult, LocatedFinding


class Change(NamedTuple):
    before: bytes
    after: bytes


class Fixed(NamedTuple):
    """A finding that was mended, and the files that this took."""

    path: str
    rule: str
    title: str
    files: frozenset[str]


class Withheld(NamedTuple):
    """A finding whose fix was not applied, and why."""

    finding: LocatedFinding
    reason: str


class FixPlan(NamedTuple):
    """`changes` are by path from the root. `before` and `after` are the lints without and with them."""

    changes: Mapping[str, Change]
    fixed: Sequence[Fixed]
    withheld: Sequence[Withheld]
    before: LintResult
    after: LintResult

    def groups(self) -> list[list[str]]:
        """The changed paths, with those together that a fix spans."""
        group_of = {path: {path} for path in self.changes}
        for fixed in self.fixed:
            joined = {member for path in fixed.files for member in group_of.get(path, ())}
            group_of |= dict.fromkeys(joined, joined)
        return sorted(sorted(group) for group in {id(group): group for group in group_of.values()}.values())
