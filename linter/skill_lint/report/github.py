"""Annotations for GitHub Actions. It shows only ten of each level, so each cause gets one before any gets two."""

from collections.abc import Iterator

from skill_lint.engine.findings import LocatedFinding
from skill_lint.report.causes import by_cause, in_turns
from skill_lint.report.paths import Relative
from skill_lint.report.summary import LintReport, details, fixed_lines, summary_lines
from skill_lint.report.workflow import annotation, markdown_text
from skill_lint.text.terminal import printable
from skill_lint.text.wording import counted


def render(report: LintReport) -> str:
    relative = report.repository_paths()
    groups = in_turns(by_cause(report.outcome.findings))
    leads = (_annotation(group.lead, relative, len(group.findings) - 1) for group in groups)
    others = (_annotation(finding, relative) for group in groups for finding in group.findings[1:])
    closing = () if report.is_quiet else (*fixed_lines(report), *summary_lines(report))
    return "".join((*leads, *others, *(f"{printable(line)}\n" for line in closing)))


def summary_markdown(report: LintReport) -> Iterator[str]:
    """The job summary has every finding, where annotations stop at ten."""
    relative = report.repository_paths()
    yield from ("", "## skill-lint", "")
    for line in summary_lines(report):
        yield from (markdown_text(f"Stale:{line}" if line.startswith(" ") else line), "")
    for findings, cause in by_cause(report.outcome.findings):
        if cause:
            yield from (markdown_text(f"One cause of {len(findings):,} findings: {cause.message} {cause.help}"), "")
    if report.outcome.findings:
        yield from ("| Severity | Place | Rule | Finding |", "| --- | --- | --- | --- |")
    for finding in report.gravest_first():
        place = f"{relative(finding.location.path)}:{finding.location.line}"
        fix = f"Fixable ({finding.fix.safety})." if finding.fix else ""
        text = " ".join(filter(None, (finding.message, finding.help, fix)))
        yield f"| {' | '.join(map(markdown_text, (finding.severity, place, finding.rule, text)))} |"


def _annotation(finding: LocatedFinding, relative: Relative, similar: int = 0) -> str:
    """The log shows only the message, so the message repeats the place and the rule."""
    path, line, column, end_line, end_column, _ = finding.location
    # The runner takes columns only within one line.
    columns = {"col": column, "endColumn": end_column} if end_line == line else {}
    return annotation(
        finding.severity,
        f"{relative(path)}:{line}:{column}: {finding.message} [{finding.rule}]",
        *details(finding, relative),
        *[f"also: {counted(similar, 'more place')}"] * bool(similar),
        file=relative(path),
        line=line,
        endLine=end_line,
        **columns,
        title=finding.rule,
    )
