"""`skill-lint list`."""

from pathlib import Path
from typing import Any

import click

from skill_lint.cli import console
from skill_lint.cli.options import format_option, target_option
from skill_lint.cli.viewing import open_repository, view_options
from skill_lint.report.json_text import json_text
from skill_lint.views.hosts import host_report, host_table
from skill_lint.views.inventory import inventory, inventory_table


@click.command("list")
@format_option("text", "json")
@click.option("--hosts", is_flag=True, help="Show which hosts load each skill, and why the others do not.")
@target_option
@view_options
def command(paths: tuple[Path, ...], format_name: str, hosts: bool, **options: Any) -> None:
    """List the skills, with their kinds, steps and versions."""
    repository, relative = open_repository(paths, options)
    if not hosts:
        report = inventory(repository, relative)
        console.emit(json_text(report) if format_name == "json" else inventory_table(report))
    elif format_name == "json":
        report = host_report(repository)
        skills = [{**skill, "path": relative(skill["path"])} for skill in report["skills"]]
        console.emit(json_text({**report, "skills": skills}))
    else:
        console.emit(host_table(repository))
