"""JUnit XML: a suite for each file, and a failed test for each finding."""

from pathlib import Path

from skill_lint.report.causes import cause_fields
from skill_lint.report.junit_xml import JUnitCase, render_suites
from skill_lint.report.summary import LintReport, details


def render(report: LintReport) -> str:
    relative = report.paths_from(Path.cwd())
    suites: dict[str, list[JUnitCase]] = {}
    for finding in report.outcome.findings:
        path, line, column = relative(finding.location.path), finding.location.line, finding.location.column
        detail = (f"{path}:{line}:{column}: {finding.severity}: {finding.message}", *details(finding, relative))
        case = JUnitCase(
            f"{finding.rule} at {line}:{column}", "failure", finding.message, detail, finding.severity, path, line
        )
        suites.setdefault(path, []).append(case._replace(properties={"cause": cause_fields(finding)["id"]}))
    for crash in report.outcome.crashes:
        case = JUnitCase(crash.rule, "error", "The rule crashed.", (crash.reason,), "crash")
        suites.setdefault(relative(crash.path), []).append(case)
    # Some readers take a report without tests for a failure.
    return render_suites("skill-lint", suites or {"skill-lint": [JUnitCase("no findings")]})
