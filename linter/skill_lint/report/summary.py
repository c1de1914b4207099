"""What a report is made from."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from skill_lint.engine.findings import Outcome
from skill_lint.rulebook.catalog import Catalog
from skill_lint.text.wording import counted, listed


class Report(NamedTuple):
    """`fixed` counts the findings that this run mended, and `known` those that a baseline or a git ref had."""

    outcome: Outcome
    catalog: Catalog
    fixed: int = 0
    known: int = 0
    use_colour: bool = False

    def paths_from(self, folder: Path) -> Callable[[str], str]:
        """A function from the paths of findings to paths relative to `folder`, with forward slashes."""
        root = self.outcome.repository.root

        def relative(path: str) -> str:
            try:
                return os.path.relpath(root / path, folder).replace(os.sep, "/")
            except ValueError:  # on another drive
                return (root / path).as_posix()

        return relative


def summary_lines(report: Report) -> list[str]:
    outcome = report.outcome
    totals = ((outcome.total("error"), "error"), (outcome.total("warning"), "warning"))
    found = [counted(number, noun) for number, noun in totals if number]
    hidden = outcome.hidden.get("info", 0)
    if shown := outcome.total("info") - hidden:
        found.append(counted(shown, "info finding"))
    verdict = listed(found) if found else "no new problems" if report.known else "no problems"
    lines = [f"Checked {counted(outcome.skills, 'skill')} and {counted(outcome.files, 'file')}: {verdict}."]
    if report.fixed:
        lines.append(f"Fixed {counted(report.fixed, 'finding')}.")
    safeties = [finding.fix.safety for finding in outcome.findings if finding.fix]
    if safe := safeties.count("safe"):
        lines.append(f"{safe:,} can be fixed with --fix.")
    if unsafe := safeties.count("unsafe"):
        lines.append(f"{unsafe:,} {'more ' if safe else ''}can be fixed with --fix --unsafe-fixes; review the result.")
    if report.known:
        lines.append(f"{counted(report.known, 'known finding')} not shown.")
    if hidden:
        lines.append(f"{counted(hidden, 'info finding')} not shown; use --show info.")
    return lines
