"""Annotations for GitHub Actions. Errors come first, since GitHub shows only ten of each level."""

from collections.abc import Iterator

from skill_lint.engine.findings import LocatedFinding
from skill_lint.report.paths import Relative
from skill_lint.report.summary import LintReport, details, fixed_lines, summary_lines
from skill_lint.report.workflow import annotation, markdown_text
from skill_lint.text.terminal import printable


def render(report: LintReport) -> str:
    relative = report.repository_paths()
    annotations = (_annotation(finding, relative) for finding in report.gravest_first())
    closing = (f"{printable(line)}\n" for line in (*fixed_lines(report), *summary_lines(report)))
    return "".join((*annotations, *closing))


def summary_markdown(report: LintReport) -> Iterator[str]:
    """The job summary has every finding, where annotations stop at ten."""
    relative = report.repository_paths()
    yield from ("", "## skill-lint", "")
    for line in summary_lines(report):
        yield from (markdown_text(f"Stale:{line}" if line.startswith(" ") else line), "")
    if report.outcome.findings:
        yield from ("| Severity | Place | Rule | Finding |", "| --- | --- | --- | --- |")
    for finding in report.gravest_first():
        place = f"{relative(finding.location.path)}:{finding.location.line}"
        fix = f"Fixable ({finding.fix.safety})." if finding.fix else ""
        text = " ".join(filter(None, (finding.message, finding.help, fix)))
        yield f"| {' | '.join(map(markdown_text, (finding.severity, place, finding.rule, text)))} |"


def _annotation(finding: LocatedFinding, relative: Relative) -> str:
    """The log shows only the message, so the message repeats the place and the rule."""
    path, line, column, end_line, end_column, _ = finding.location
    # The runner takes columns only within one line.
    columns = {"col": column, "endColumn": end_column} if end_line == line else {}
    return annotation(
        finding.severity,
        f"{relative(path)}:{line}:{column}: {finding.message} [{finding.rule}]",
        *details(finding, relative),
        file=relative(path),
        line=line,
        endLine=end_line,
        **columns,
        title=finding.rule,
    )
