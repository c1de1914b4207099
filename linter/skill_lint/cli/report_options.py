"""The options that choose the formats of a report."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from skill_lint.cli.options import option, together
from skill_lint.report import FORMATS
from skill_lint.text.wording import did_you_mean, listed, quoted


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
