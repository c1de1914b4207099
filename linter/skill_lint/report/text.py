"""The report for people: findings by file, each with its source line underlined."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import click

from skill_lint.engine.findings import LocatedFinding, Location
from skill_lint.model.repository import Repository
from skill_lint.report.excerpts import excerpt
from skill_lint.report.paths import Relative
from skill_lint.report.summary import LintReport, fixed_lines, summary_lines
from skill_lint.text.terminal import printable, width

_COLOURS = {"error": "red", "warning": "yellow", "info": "cyan"}


def render(report: LintReport) -> str:
    relative = report.paths_from(Path.cwd())
    lines = [*map(printable, fixed_lines(report)), ""] if report.fixed else []
    for path, findings in groupby(report.outcome.findings, lambda finding: finding.location.path):
        lines.append(click.style(printable(relative(path)), bold=True, underline=True))
        for finding in findings:
            lines += [*_describe(finding, report.outcome.repository, relative), ""]
    first, *rest = map(printable, summary_lines(report))
    text = "\n".join((*lines, click.style(first, bold=True), *rest, ""))
    return text if report.use_colour else click.unstyle(text)


def _describe(finding: LocatedFinding, repository: Repository, relative: Relative) -> Iterator[str]:
    def place(location: Location) -> str:
        return printable(f"{relative(location.path)}:{location.line}:{location.column}")

    colour, location = _COLOURS[finding.severity], finding.location
    label = click.style(f"{finding.severity}[{finding.rule}]", colour, bold=True)
    margin = " " * (len(str(location.line)) + 2)
    yield f"  {label}: {printable(finding.message)}"
    yield f"{margin}{_dim('-->')} {place(location)}"
    if quotation := excerpt(repository, location):
        before, marked, after = quotation
        yield f"  {_dim(f'{location.line} |')} {printable(before + marked + after)}".rstrip()
        indent = width(printable(before))
        carets = "^" * max(width(printable(before + marked)) - indent, 1)
        yield f"{margin} {_dim('|')} {' ' * indent}{click.style(carets, colour, bold=True)}"
    for note in finding.related:
        yield f"{margin} {_dim('= note:')} {place(note.location)}: {printable(note.message)}"
    if finding.help:
        yield f"{margin} {_dim('= help:')} {printable(finding.help)}"
    if finding.fix:
        kind = "fix" if finding.fix.safety == "safe" else "unsafe fix"
        yield f"{margin} {_dim(f'= {kind}:')} {printable(finding.fix.title)}"


def _dim(text: str) -> str:
    return click.style(text, "blue", bold=True)
