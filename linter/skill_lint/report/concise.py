"""One line for each finding, as editors and `grep` read them."""

from pathlib import Path

from skill_lint.report.summary import LintReport, closing_lines, fixed_lines, label, place_of
from skill_lint.text.terminal import printable


def render(report: LintReport) -> str:
    relative = report.paths_from(Path.cwd())
    lines = [] if report.is_quiet else list(map(printable, fixed_lines(report)))
    for finding in report.outcome.findings:
        place = printable(place_of(finding.location, relative))
        lines.append(f"{place}: {label(finding)}: {printable(finding.message)}")
    return report.as_text([*lines, *closing_lines(report)])
