"""What a report is made from."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from skill_lint.engine.findings import LintResult, LocatedFinding
from skill_lint.report.paths import Relative, shown_paths
from skill_lint.rulebook.catalog import Catalog
from skill_lint.text.severity import SEVERITIES
from skill_lint.text.wording import counted, listed
from skill_lint.workspace.root import git_root

if TYPE_CHECKING:
    from skill_lint.baseline.entries import BaselineEntry
    from skill_lint.fixing.plan import Fixed
else:
    # A quoted name in a named tuple would start up the compiler.
    BaselineEntry = Fixed = Any

_MOST_STALE_LISTED = 10


class LintReport(NamedTuple):
    """`fixed` is what this run mended. `known` counts the findings that a baseline or a git ref had."""

    outcome: LintResult
    catalog: Catalog
    fixed: Sequence[Fixed] = ()
    known: int = 0
    stale: Sequence[BaselineEntry] = ()
    use_colour: bool = False

    def paths_from(self, folder: Path) -> Relative:
        """A function from the paths of findings to paths relative to `folder`, with forward slashes."""
        return shown_paths(self.outcome.repository.root, folder)

    def repository_paths(self) -> Relative:
        """Paths as a code host wants them: from the top of the work tree, and of the real file behind a symlink."""
        repository = self.outcome.repository
        relative, listing = self.paths_from(git_root(repository.root) or repository.root), repository.listing
        return lambda path: relative(listing.resolve(path) if listing.is_file(path) else path)

    def gravest_first(self) -> list[LocatedFinding]:
        """For a reader that may not get to the end."""
        return sorted(self.outcome.findings, key=lambda finding: SEVERITIES.index(finding.severity))


def summary_lines(report: LintReport) -> list[str]:
    outcome = report.outcome
    totals = ((outcome.total("error"), "error"), (outcome.total("warning"), "warning"))
    found = [counted(number, noun) for number, noun in totals if number]
    hidden = outcome.hidden.get("info", 0)
    if shown := outcome.total("info") - hidden:
        found.append(counted(shown, "info finding"))
    verdict = listed(found) if found else "no new problems" if report.known else "no problems"
    lines = [f"Checked {counted(outcome.skills, 'skill')} and {counted(outcome.files, 'file')}: {verdict}."]
    if edited := {path for fixed in report.fixed for path in fixed.files}:
        lines.append(f"Fixed {counted(len(report.fixed), 'finding')} in {counted(len(edited), 'file')}.")
    safeties = [finding.fix.safety for finding in outcome.findings if finding.fix]
    if safe := safeties.count("safe"):
        lines.append(f"{safe:,} can be fixed with --fix.")
    if unsafe := safeties.count("unsafe"):
        lines.append(f"{unsafe:,} {'more ' if safe else ''}can be fixed with --fix --unsafe-fixes; review the result.")
    if report.known:
        lines.append(f"{counted(report.known, 'known finding')} not shown.")
    if hidden:
        lines.append(f"{counted(hidden, 'info finding')} not shown; use --show info.")
    return lines + stale_lines(report)


def stale_lines(report: LintReport) -> list[str]:
    if not report.stale:
        return []
    relative = report.paths_from(Path.cwd())
    lines = [f"  {relative(entry.path)}: {entry.rule}: {entry.message}" for entry in report.stale[:_MOST_STALE_LISTED]]
    if len(report.stale) > len(lines):
        lines.append(f"  and {len(report.stale) - len(lines):,} more")
    entries = counted(len(report.stale), "stale entry", "stale entries")
    return [f"The baseline has {entries}; run `skill-lint baseline --prune`.", *lines]


def fixed_lines(report: LintReport) -> list[str]:
    relative = report.paths_from(Path.cwd())
    return [
        f"Fixed {relative(path)}: {title} [{rule}]" + (f" ({count:,} times)" if count > 1 else "")
        for (path, rule, title), count in sorted(Counter(fixed[:3] for fixed in report.fixed).items())
    ]


def details(finding: LocatedFinding, relative: Relative) -> list[str]:
    """What a format without fields for them puts below a finding's message."""
    lines = [f"note: {relative(note.location.path)}:{note.location.line}: {note.message}" for note in finding.related]
    if finding.help:
        lines.append(f"help: {finding.help}")
    if finding.fix:
        lines.append(f"{'fix' if finding.fix.safety == 'safe' else 'unsafe fix'}: {finding.fix.title}")
    return lines
