"""Choose the formats of a lint report, and deliver it."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import click

from skill_lint.cli import console
from skill_lint.cli.options import option
from skill_lint.report.summary import Report

FORMATS = ("text", "json")

output_options: Callable[[Any], Any] = option(
    "--format", "format_name", type=click.Choice(FORMATS), help="The format of the report.  [default: text]"
)


def deliver(report: Report, options: dict[str, Any]) -> None:
    """Print the report as the options of `output_options` ask."""
    render = import_module(f"skill_lint.report.{options['format_name'] or 'text'}").render
    console.emit(render(report._replace(use_colour=console.use_colour())))
