"""GitLab's Code Quality report."""

from skill_lint.report.causes import cause_fields
from skill_lint.report.fingerprints import fingerprints
from skill_lint.report.json_text import json_text
from skill_lint.report.summary import LintReport
from skill_lint.text.terminal import printable

_SEVERITIES = {"error": "major", "warning": "minor", "info": "info"}


def render(report: LintReport) -> str:
    findings, relative = report.outcome.findings, report.repository_paths()
    issues = [
        {
            "description": printable(f"{finding.message} {finding.help}".rstrip()),
            "check_name": finding.rule,
            "fingerprint": fingerprint,
            "severity": _SEVERITIES[finding.severity],
            "cause": cause_fields(finding),
            "location": {
                "path": relative(finding.location.path).encode(errors="backslashreplace").decode(),
                "lines": {"begin": finding.location.line, "end": finding.location.end_line},
            },
        }
        for finding, fingerprint in zip(findings, fingerprints(findings, relative), strict=True)
    ]
    return json_text(issues)
