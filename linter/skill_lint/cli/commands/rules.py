"""`skill-lint rules`."""

from dataclasses import dataclass
from typing import Any

import click

from skill_lint.cli import console
from skill_lint.cli.options import ProjectOptions, as_record, config_option, format_option
from skill_lint.report.columns import columns
from skill_lint.report.json_text import json_text
from skill_lint.rulebook.selection import severity_of


@dataclass(frozen=True, kw_only=True)
class RulesOptions(ProjectOptions):
    format_name: str


@click.command("rules")
@format_option("text", "json")
@click.option("--profile", type=click.Choice(["default", "strict"]), help="Show the severities of this profile.")
@config_option
@as_record(RulesOptions)
def command(options: RulesOptions) -> None:
    """List the rules, with the severity that each has here."""
    selection = options.project().selection
    rows: list[dict[str, Any]] = [
        {
            "id": rule.id,
            "severity": severity_of(rule, selection.settings) if selection.is_enabled(rule, "") else "off",
            "fixable": rule.fixable,
            "summary": rule.summary,
        }
        for rule in selection.catalog.rules
    ]
    if options.format_name == "json":
        console.emit(json_text({"version": 1, "rules": rows}))
    else:
        cells = [[row["id"], row["severity"], "fix" if row["fixable"] else "", row["summary"]] for row in rows]
        console.emit("".join(f"{line}\n" for line in columns(cells)))
