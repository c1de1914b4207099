"""`skill-lint gate`."""

import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from skill_lint.cli import console
from skill_lint.cli.options import ProjectOptions, as_record, config_option, format_option
from skill_lint.cli.programs import JudgeOptions, program_options, running
from skill_lint.errors import SkillLintError
from skill_lint.gates.judge import Judge
from skill_lint.gates.owner import GateRow, find_home, judge_report
from skill_lint.gates.reading.report import read_report
from skill_lint.gates.recordings import Recording
from skill_lint.gates.types import GateError
from skill_lint.model.gates.material import Material
from skill_lint.model.inputs import not_utf8, recording_of
from skill_lint.report.json_text import json_text
from skill_lint.text.limits import MAX_FILE_BYTES
from skill_lint.text.source import Source
from skill_lint.text.terminal import printable
from skill_lint.text.wording import listed
from skill_lint.workspace.workspace import read_file

_COLOURS = {"passed": "green", "failed": "red", "unchecked": "yellow"}


@dataclass(frozen=True, kw_only=True)
class GateOptions(ProjectOptions, JudgeOptions):
    report: Path
    skill: str | None
    language: str | None
    format_name: str


@click.command("gate")
@click.argument("report", type=click.Path(path_type=Path, readable=False, allow_dash=True))
@click.option("--skill", metavar="NAME", help="Use this skill's gates.  [default: the skill around the report]")
@click.option("--language", metavar="L", help="The language that was asked for, such as `en` or `vi`.")
@program_options("judge", "Have this program decide the gates that have no check.")
@click.option("--record", is_flag=True, help="Keep the judge's verdicts beside the report, to be replayed.")
@click.option("--fail-on-stale", is_flag=True, help="Exit 1 if a recorded verdict no longer fits.")
@format_option("text", "json")
@config_option
@as_record(GateOptions)
def command(options: GateOptions) -> int:
    """Judge one finished report against a skill's quality gates.

    REPORT is a Markdown file, or - for standard input. A skill without gates of its own gets the built-in ones:
    see `skill-lint explain U1`, up to U6. Nothing is repaired, and the exit code is 1 if a gate fails.
    """
    is_piped = str(options.report) == "-"
    if options.record and (is_piped or options.judge is None):
        raise click.UsageError("--record needs --judge, and a REPORT file to keep the verdicts beside.")
    material = Material(_read(None if is_piped else options.report), options.language)
    places = [Path.cwd()] if is_piped else [options.report.resolve().parent, Path.cwd()]
    home = find_home(places) or (Path.cwd() if options.skill or options.config else None)
    with running("judge", options.judge, options.judge_timeout, options.judge_output_limit) as program:
        try:
            recording = None if is_piped else Recording.read(options.report.parent, recording_of(options.report.name))
            judge = Judge(program.ask if program else None, recording.verdicts if recording else {})
            project = options.project(home) if home else None
            name, rows = judge_report(project, places, options.skill, material, judge)
            if recording and options.record and judge.given:
                recording.updated({}, judge.given)
        except GateError as error:
            raise SkillLintError(f"{error.path}: {error}".removeprefix(": ")) from error
    if options.format_name == "json":
        console.emit(json_text({"version": 1, "skill": name, "gates": list(map(_as_json, rows))}))
    else:
        console.emit(_as_text("<stdin>" if is_piped else options.report.as_posix(), name, rows))
    if judge.faults:
        raise SkillLintError(f"The judge gave no verdict on {listed(judge.faults)}.")
    return int(any(row.judgement.status == "failed" for row in rows) or (options.fail_on_stale and bool(judge.stale)))


def _read(report: Path | None) -> str:
    content = read_file(report) if report else sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    source = Source.decode("", content)
    if fault := source.fault or read_report(source.text).source.fault:
        raise SkillLintError(f"{report or 'Standard input'} cannot be judged: {fault.reason}.")
    if problem := not_utf8(source):
        line, column = source.position(problem.span.start)
        raise SkillLintError(f"{report or '<stdin>'}:{line}:{column}: {problem.message} {problem.help}")
    return source.text


def _as_json(row: GateRow) -> dict[str, Any]:
    return {"id": row.id, **row.judgement._asdict(), "derived": [each._asdict() for each in row.derived]}


def _as_text(name: str, skill: str | None, rows: list[GateRow]) -> str:
    width = max(len(row.id) for row in rows)
    lines = [printable(f"{name}, against " + (f"the gates of {skill}" if skill else "the universal gates")), ""]
    for row in rows:
        status, message, line, _ = row.judgement
        word, place = click.style(status.ljust(9), fg=_COLOURS[status]), f"line {line}: " if line else ""
        lines.append(f"{printable(row.id.ljust(width))}  {word}  {place}{printable(message)}")
    if derived := [printable(f"  {row.id}: {each}") for row in rows for each in row.derived]:
        lines += ["", "Derived from the skill's text:", *derived]
    counts = Counter[str](row.judgement.status for row in rows)
    return "\n".join((*lines, "", ", ".join(f"{counts[status]} {status}" for status in _COLOURS), ""))
