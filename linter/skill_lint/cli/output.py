"""Deliver a lint report in the chosen formats."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

from skill_lint.cli import console
from skill_lint.errors import SkillLintError
from skill_lint.report.summary import LintReport, stale_lines
from skill_lint.report.workflow import append_summary, in_actions


def chosen_format(options: dict[str, Any]) -> str:
    return options["format_name"] or ("github" if in_actions() else "text")


def deliver(report: LintReport, options: dict[str, Any]) -> int:
    """Print and write the report as the options of `output_options` ask, and give the exit code."""
    name = chosen_format(options)
    console.emit(_render(name, report._replace(use_colour=console.use_colour())))
    if name == "github":
        from skill_lint.report.job_summary import summary_markdown

        write_job_summary(summary_markdown(report))
    elif name != "text":
        for line in stale_lines(report):
            console.tell(line)
    return conclude(report, options)


def conclude(report: LintReport, options: dict[str, Any]) -> int:
    """All that `deliver` does away from stdout."""
    for crash in report.outcome.crashes:
        console.tell(f"error: the rule {crash.rule} crashed{crash.path and f' on {crash.path}'}: {crash.reason}")
    for name, path in options["reports"]:
        write_report(path, _render(name, report))
    return report.outcome.exit_code


def write_report(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(errors="backslashreplace"))
    except OSError as error:
        raise SkillLintError(f"{path}: the report cannot be written: {error.strerror}.") from error


def write_job_summary(lines: Iterable[str]) -> None:
    """The summary is a courtesy, so trouble with it does not change the verdict."""
    try:
        append_summary(lines)
    except OSError as error:
        console.tell(f"the job summary cannot be written: {error.strerror}.")


def _render(name: str, report: LintReport) -> str:
    text: str = import_module(f"skill_lint.report.{name}").render(report)
    return text
