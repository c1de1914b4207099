"""Choose the formats of a lint report, and deliver it."""

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from skill_lint.cli import console
from skill_lint.cli.options import option, together
from skill_lint.errors import SkillLintError
from skill_lint.report.summary import Report, stale_lines
from skill_lint.report.workflow import append_summary, in_actions
from skill_lint.text.wording import did_you_mean, listed, quoted

FORMATS = ("text", "json", "github", "sarif", "junit", "gitlab")


class _ReportFile(click.ParamType):  # type: ignore[type-arg,unused-ignore]
    """`FORMAT:FILE`, as a name and a path."""

    name = "FORMAT:FILE"

    def __init__(self, formats: Iterable[str]) -> None:
        self._formats = tuple(formats)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> tuple[str, Path]:
        name, _, file = str(value).partition(":")
        if not file:
            self.fail(f"{quoted(value)} is not FORMAT:FILE, such as `junit:report.xml`.", param, ctx)
        if name not in self._formats:
            advice = did_you_mean(name, self._formats) or f"Use {listed(self._formats, 'or')}."
            self.fail(f"{quoted(name)} is not a format. {advice}", param, ctx)
        return name, Path(file)


def report_options(formats: Sequence[str], declare: Callable[..., Any]) -> Callable[[Any], Any]:
    """`--format` and `--report`. `declare` is `option` to give them variables, or else `click.option`."""
    return together(
        declare(
            "--format",
            "format_name",
            type=click.Choice(formats),
            help="The format of the report.  [default: text, or github inside GitHub Actions]",
        ),
        declare(
            "--report",
            "reports",
            type=_ReportFile(formats),
            metavar="FORMAT:FILE",
            multiple=True,
            help="Also write a report to a file. Can be repeated.",
        ),
    )


output_options = report_options(FORMATS, option)


def chosen_format(options: dict[str, Any]) -> str:
    return options["format_name"] or ("github" if in_actions() else "text")


def deliver(report: Report, options: dict[str, Any]) -> int:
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


def conclude(report: Report, options: dict[str, Any]) -> int:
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


def _render(name: str, report: Report) -> str:
    text: str = import_module(f"skill_lint.report.{name}").render(report)
    return text
