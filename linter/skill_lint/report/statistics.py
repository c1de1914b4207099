"""Counts by rule and by folder."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from skill_lint.engine.findings import LocatedFinding
from skill_lint.report.columns import columns
from skill_lint.report.json import summary_fields
from skill_lint.report.json_text import json_text
from skill_lint.report.summary import LintReport, closing_lines
from skill_lint.text.severity import SEVERITIES, Severity

_Folder = tuple[str, ...]


class RuleCount(NamedTuple):
    rule: str
    severity: Severity
    findings: int
    safe_fixes: int
    unsafe_fixes: int


def by_rule(findings: Iterable[LocatedFinding]) -> list[RuleCount]:
    """The gravest first, then the most frequent."""
    fixes: dict[tuple[str, Severity], list[str | None]] = {}
    for finding in findings:
        fixes.setdefault((finding.rule, finding.severity), []).append(finding.fix.safety if finding.fix else None)
    counts = (RuleCount(*key, len(own), own.count("safe"), own.count("unsafe")) for key, own in fixes.items())
    return sorted(counts, key=lambda count: (SEVERITIES.index(count.severity), -count.findings, count.rule))


def by_folder(findings: Sequence[LocatedFinding], skill_folders: Container[str]) -> list[tuple[str, int]]:
    """By top-level folder, the fullest first.

    One that holds most of the findings gives way to its subfolders, unless it is a skill or none of them stands out.
    """
    folders = Counter(tuple(finding.location.path.split("/")[:-1]) for finding in findings)
    ranked = _below((), folders)
    while ranked and ranked[0][1] >= 0.7 * len(findings) and "/".join(ranked[0][0]) not in skill_folders:
        finer = _below(ranked[0][0], folders)
        if len(finer[0][0]) <= len(ranked[0][0]) or finer[0][1] < 0.2 * len(findings):
            break
        ranked = finer
    return [("/".join(folder), count) for folder, count in ranked]


def _below(opened: _Folder, folders: Counter[_Folder]) -> list[tuple[_Folder, int]]:
    """Each folder counts towards its first part that is not on the way to `opened`."""
    counts: Counter[_Folder] = Counter()
    for folder, count in folders.items():
        shared = next((n for n, name in enumerate(opened) if folder[n : n + 1] != (name,)), len(opened))
        counts[folder[: shared + 1]] += count
    return counts.most_common()


def _rule_table(counts: Sequence[RuleCount]) -> list[str]:
    def fixes(count: RuleCount) -> str:
        kinds = ((count.safe_fixes, "--fix"), (count.unsafe_fixes, "--unsafe-fixes"))
        return ", ".join(f"{number:,} with {flag}" for number, flag in kinds if number)

    return columns([(f"{count.findings:,}", count.severity, count.rule, fixes(count)) for count in counts], right=(0,))


def render_text(report: LintReport) -> str:
    table, closing = _rule_table(by_rule(report.outcome.findings)), closing_lines(report)
    return report.as_text([*table, *[""] * bool(table and closing), *closing])


def render_json(report: LintReport) -> str:
    rules = [count._asdict() for count in by_rule(report.outcome.findings)]
    return json_text({"version": 1, "summary": summary_fields(report), "statistics": rules})
