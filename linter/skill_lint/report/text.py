"""The report for people: each cause once, with a source line underlined. A long one ends with an overview."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from skill_lint.engine.findings import LocatedFinding
from skill_lint.report.causes import CauseGroup, by_cause, difference, in_turns
from skill_lint.report.columns import columns
from skill_lint.report.excerpts import excerpt
from skill_lint.report.statistics import by_folder, by_rule
from skill_lint.report.summary import COLOURS, LintReport, closing_lines, fixed_lines, label, next_step, place_of
from skill_lint.text.problem import Cause
from skill_lint.text.terminal import printable, width
from skill_lint.text.wording import counted

# Up to this many findings, a report is short: those that are merely alike are each shown in full.
_SHORT = 10
_MOST_LINES = 220
# Past this many lines, a rule gets only a few of its causes shown.
_FEW_LINES = 70
_CAUSES_OF_A_RULE = 3
_MOST_PLACES = 3
_MOST_RULES = 10
_MOST_FOLDERS = 3


def render(report: LintReport) -> str:
    findings = report.outcome.findings
    is_long = len(findings) > _SHORT
    groups = by_cause(findings, joins_similar=is_long)
    lines = [*_fixed(report), *_Details(report).of_all(groups)]
    if report.is_quiet:
        return report.as_text(lines[:-1])
    if not is_long:
        return report.as_text([*lines, *closing_lines(report)])
    return report.as_text([*lines, *_overview(report, groups), *closing_lines(report), *_advice(report)])


def _fixed(report: LintReport) -> list[str]:
    if report.is_quiet or not report.fixed:
        return []
    lines = fixed_lines(report)
    if len(lines) > 2 * _SHORT and not report.lists_all:
        rules = Counter(fixed.rule for fixed in report.fixed)
        lines = [f"Fixed {counted(count, 'finding')} [{rule}]" for rule, count in rules.most_common()]
    return [*map(printable, lines), ""]


class _Details:
    def __init__(self, report: LintReport) -> None:
        self._report = report
        self._relative = report.paths_from(Path.cwd())

    def of_all(self, groups: Sequence[CauseGroup]) -> Iterator[str]:
        if self._report.lists_all:
            for finding in (finding for group in groups for finding in group.findings):
                yield from (*self._finding(finding), "")
            return
        blocks: dict[LocatedFinding, list[str]] = {}
        used, shown = 0, Counter[str]()
        for group in in_turns(groups):
            if used < (_MOST_LINES if shown[group.lead.rule] < _CAUSES_OF_A_RULE else _FEW_LINES):
                blocks[group.lead] = [*self._group(group), ""]
                used += len(blocks[group.lead])
                shown[group.lead.rule] += 1
        for group in groups:
            yield from blocks.get(group.lead, ())
        if left := [group for group in groups if group.lead not in blocks]:
            findings = counted(sum(len(group.findings) for group in left), "finding")
            yield from (f"{counted(len(left), 'more cause')} with {findings} not shown; use --all.", "")

    def _group(self, group: CauseGroup) -> Iterator[str]:
        lead, *others = group.findings
        count = f" (and {len(others):,} like it)" if group.is_mixed else f" ({len(group.findings):,} findings)"
        yield from self._finding(lead, group.cause, click.style(count, bold=True) if others else "")
        if not others:
            return
        # Places with another message say more than further places with the same.
        distinct = {finding.message: finding for finding in reversed(others) if finding.message != lead.message}
        shown = [finding for finding in others if distinct.get(finding.message) is finding][:_MOST_PLACES]
        shown = [*(finding for finding in others[:_MOST_PLACES] if finding not in shown), *shown][-_MOST_PLACES:]
        indent = f"{_margin(lead)} "
        if len(rules := Counter(finding.rule for finding in group.findings)) > 1:
            yield f"{indent}{_dim('= rules:')} {', '.join(f'{n:,} {rule}' for rule, n in rules.most_common())}"
        for finding in shown:
            text = f"{place_of(finding.location, self._relative)}: {difference(finding.message, lead.message)}"
            yield f"{indent}{_dim('= also:')} {printable(text.removesuffix(': '))}"
        if left := len(others) - len(shown):
            yield f"{indent}{_dim('= also:')} {counted(left, 'more place')}; use --all"

    def _finding(self, finding: LocatedFinding, cause: Cause | None = None, count: str = "") -> Iterator[str]:
        location, margin = finding.location, _margin(finding)
        yield f"{label(finding)}: {printable((cause or finding).message)}{count}"
        yield f"{margin}{_dim('-->')} {printable(place_of(location, self._relative))}"
        if quotation := excerpt(self._report.outcome.repository, location):
            before, marked, after = quotation
            yield f"{_dim(f' {location.line} |')} {printable(before + marked + after)}".rstrip()
            indent = width(printable(before))
            carets = "^" * max(width(printable(before + marked)) - indent, 1)
            yield f"{margin} {_dim('|')} {' ' * indent}{click.style(carets, COLOURS[finding.severity], bold=True)}"
        for kind, text in self._notes(finding, cause):
            yield f"{margin} {_dim(f'= {kind}:')} {printable(text)}"

    def _notes(self, finding: LocatedFinding, cause: Cause | None) -> Iterator[tuple[str, str]]:
        if cause and cause.message != finding.message:
            yield "here", finding.message
        related = finding.related if self._report.lists_all else finding.related[:_SHORT]
        for note in related:
            yield "note", f"{place_of(note.location, self._relative)}: {note.message}"
        if left := len(finding.related) - len(related):
            yield "note", f"{counted(left, 'more place')}; use --all"
        if advice := (cause and cause.help) or finding.help:
            yield "help", advice
        if finding.fix:
            yield "fix" if finding.fix.safety == "safe" else "unsafe fix", finding.fix.title


def _overview(report: LintReport, groups: Sequence[CauseGroup]) -> Iterator[str]:
    findings, relative = report.outcome.findings, report.paths_from(Path.cwd())
    rules, folders = by_rule(findings), by_folder(findings, report.outcome.repository.layout.skill_folders)
    large = [(f"{len(own):,}", cause.message) for own, cause in groups if cause and len(own) * 5 >= len(findings)]
    if large:
        yield click.style("By cause", bold=True)
        yield from (f"  {line}" for line in columns(large, right=(0,)))
    more_rules = f" (the first {_MOST_RULES} of {len(rules)}; --statistics lists all)" * (len(rules) > _MOST_RULES)
    yield click.style("By rule", bold=True) + more_rules
    table = [
        (f"{count.findings:,}", count.severity, count.rule, _summary(report, count.rule))
        for count in rules[:_MOST_RULES]
    ]
    yield from (f"  {line}" for line in columns(table, right=(0,)))
    if len(folders) > 1:
        more_folders = f" (the first {_MOST_FOLDERS} of {len(folders):,})" * (len(folders) > _MOST_FOLDERS)
        yield click.style("By folder", bold=True) + more_folders
        rows = [(f"{count:,}", f"{relative(folder)}/") for folder, count in folders[:_MOST_FOLDERS]]
        yield from (f"  {line}" for line in columns(rows, right=(0,)))
    yield ""


def _summary(report: LintReport, rule_id: str) -> str:
    rule = report.catalog.get(rule_id)
    return rule.summary if rule else ""


def _advice(report: LintReport) -> Iterator[str]:
    if step := next_step(report):
        command, purpose = map(printable, step)
        yield f"Next, {purpose}: {click.style(command, bold=True)}"


def _margin(finding: LocatedFinding) -> str:
    return " " * (len(str(finding.location.line)) + 1)


def _dim(text: str) -> str:
    return click.style(text, "blue", bold=True)
