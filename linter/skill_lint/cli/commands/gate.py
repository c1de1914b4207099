"""`skill-lint gate`."""

import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from skill_lint.cli import console
from skill_lint.cli.options import ProjectOptions, as_record, config_option, format_option
from skill_lint.errors import SkillLintError
from skill_lint.model.inputs import not_utf8
from skill_lint.report.json_text import json_text
from skill_lint.text.limits import MAX_FILE_BYTES
from skill_lint.text.source import Source
from skill_lint.text.terminal import printable
from skill_lint.workspace.workspace import read_file

_COLOURS = {"passed": "green", "failed": "red", "unchecked": "yellow"}


@dataclass(frozen=True, kw_only=True)
class GateOptions(ProjectOptions):
    report: Path
    skill: str | None
    language: str | None
    format_name: str


@click.command("gate")
@click.argument("report", type=click.Path(path_type=Path, readable=False, allow_dash=True))
@click.option("--skill", metavar="NAME", help="Use this skill's gates.  [default: the skill around the report]")
@click.option("--language", metavar="L", help="The language that was asked for, such as `en` or `vi`.")
@format_option("text", "json")
@config_option
@as_record(GateOptions)
def command(options: GateOptions) -> int:
    """Judge one finished report against a skill's quality gates.

    REPORT is a Markdown file, or - for standard input. Outside a harness the gates are U1 to U6.
    Nothing is repaired, and the exit code is 1 if a gate fails.
    """
    from skill_lint.gates.owner import find_home, judge_report
    from skill_lint.model.gates.material import Material

    is_piped = str(options.report) == "-"
    material = Material(_read(None if is_piped else options.report), options.language)
    places = [Path.cwd()] if is_piped else [options.report.resolve().parent, Path.cwd()]
    home = find_home(places) or (Path.cwd() if options.skill or options.config else None)
    name, results = judge_report(options.project(home) if home else None, places, options.skill, material)
    rows = [{"id": gate.id, **judgement._asdict()} for gate, judgement in results]
    if options.format_name == "json":
        console.emit(json_text({"version": 1, "skill": name, "gates": rows}))
    else:
        console.emit(_as_text("<stdin>" if is_piped else options.report.as_posix(), name, rows))
    return int(any(row["status"] == "failed" for row in rows))


def _read(report: Path | None) -> str:
    from skill_lint.gates.reading.report import read_report

    content = read_file(report) if report else sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    source = Source.decode("", content)
    if fault := source.fault or read_report(source.text).source.fault:
        raise SkillLintError(f"{report or 'Standard input'} cannot be judged: {fault.reason}.")
    if problem := not_utf8(source):
        line, column = source.position(problem.span.start)
        raise SkillLintError(f"{report or '<stdin>'}:{line}:{column}: {problem.message} {problem.help}")
    return source.text


def _as_text(name: str, skill: str | None, rows: list[dict[str, Any]]) -> str:
    width = max(len(row["id"]) for row in rows)
    lines = [printable(f"{name}, against " + (f"the gates of {skill}" if skill else "the universal gates")), ""]
    for row in rows:
        status = click.style(row["status"].ljust(9), fg=_COLOURS[row["status"]])
        place = f"line {row['line']}: " if row["line"] else ""
        lines.append(f"{printable(row['id'].ljust(width))}  {status}  {place}{printable(row['message'])}")
    counts = Counter(row["status"] for row in rows)
    return "\n".join((*lines, "", ", ".join(f"{counts[status]} {status}" for status in _COLOURS), ""))
