"""The report for scripts. Its fields are a contract."""

from pathlib import Path

from skill_lint.engine.findings import LocatedFinding, Location
from skill_lint.report.causes import cause_fields
from skill_lint.report.json_text import json_text
from skill_lint.report.paths import Relative
from skill_lint.report.summary import LintReport


def render(report: LintReport) -> str:
    return json_text(as_dict(report))


def as_dict(report: LintReport) -> dict[str, object]:
    outcome, relative = report.outcome, report.paths_from(Path.cwd())
    findings = [_finding(finding, relative) for finding in outcome.findings]
    unchecked = [{"path": relative(path), "reason": reason} for path, reason in outcome.unchecked]
    return {
        "version": 1,
        "summary": summary_fields(report),
        "assumed_hosts": [host.id for host in report.outcome.assumed_hosts],
        "findings": findings,
        "unchecked": unchecked,
    }


def summary_fields(report: LintReport) -> dict[str, int]:
    outcome = report.outcome
    return {
        "skills": outcome.skills,
        "files": outcome.files,
        "errors": outcome.total("error"),
        "warnings": outcome.total("warning"),
        "infos": outcome.total("info"),
        "fixed": len(report.fixed),
    }


def _finding(finding: LocatedFinding, relative: Relative) -> dict[str, object]:
    def place(location: Location) -> dict[str, object]:
        return {
            "path": relative(location.path),
            "line": location.line,
            "column": location.column,
            "end_line": location.end_line,
            "end_column": location.end_column,
        }

    return {
        "rule": finding.rule,
        "severity": finding.severity,
        **place(finding.location),
        "message": finding.message,
        "help": finding.help,
        "related": [{**place(note.location), "message": note.message} for note in finding.related],
        "fix": {"safety": finding.fix.safety, "title": finding.fix.title} if finding.fix else None,
        "cause": cause_fields(finding),
    }
