"""The job summary for GitHub Actions: every finding, where annotations stop at ten."""

from collections.abc import Iterator

from skill_lint.report.summary import LintReport, summary_lines
from skill_lint.report.workflow import markdown_text


def summary_markdown(report: LintReport) -> Iterator[str]:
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
