"""`skill-lint rules`."""

import json
from typing import Any

import click

from skill_lint.cli import console
from skill_lint.cli.options import config_option, project_from
from skill_lint.rulebook.selection import severity_of


@click.command("rules")
@click.option("--format", "format_name", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--profile", type=click.Choice(["default", "strict"]), help="Show the severities of this profile.")
@config_option
def command(format_name: str, **options: Any) -> None:
    """List the rules, with the severity that each has here."""
    selection = project_from((), options).selection
    rows = [
        {
            "id": rule.id,
            "severity": severity_of(rule, selection.settings) if selection.is_enabled(rule, "") else "off",
            "fixable": rule.fixable,
            "summary": rule.summary,
        }
        for rule in selection.catalog.rules
    ]
    if format_name == "json":
        console.emit(json.dumps({"version": 1, "rules": rows}, indent=2) + "\n")
        return
    room = max(len(rule.id) for rule in selection.catalog.rules)
    for row in rows:
        console.emit(
            f"{row['id']:{room}}  {row['severity']:7}  {'fix' if row['fixable'] else '':3}  {row['summary']}\n"
        )
