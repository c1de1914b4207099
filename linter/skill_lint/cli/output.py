"""`--format` and `--report`: choose the formats of a report, and write its files."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from skill_lint.cli import console
from skill_lint.cli.options import together
from skill_lint.errors import SkillLintError
from skill_lint.report.workflow import append_summary, in_actions
from skill_lint.text.credentials import masked
from skill_lint.text.wording import did_you_mean, listed, quoted


@dataclass(frozen=True, kw_only=True)
class ReportOptions:
    format_name: str | None
    reports: Sequence[tuple[str, Path]]

    @property
    def chosen_format(self) -> str:
        return self.format_name or ("github" if in_actions() else "text")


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


def write_report(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(masked(text).encode(errors="backslashreplace"))
    except OSError as error:
        raise SkillLintError(f"{path}: the report cannot be written: {error.strerror}.") from error


def write_job_summary(lines: Iterable[str]) -> None:
    """The summary is a courtesy, so trouble with it does not change the verdict."""
    try:
        append_summary(lines)
    except OSError as error:
        console.tell(f"the job summary cannot be written: {error.strerror}.")
