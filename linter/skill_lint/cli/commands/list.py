"""`skill-lint list`."""

from dataclasses import dataclass

import click

from skill_lint.cli import console
from skill_lint.cli.options import as_record, format_option, target_option
from skill_lint.cli.viewing import ViewOptions, open_repository, view_options
from skill_lint.report.json_text import json_text
from skill_lint.views.hosts import host_report, host_table
from skill_lint.views.inventory import inventory, inventory_table


@dataclass(frozen=True, kw_only=True)
class ListOptions(ViewOptions):
    hosts: bool
    lists_all: bool


@click.command("list")
@format_option("text", "json")
@click.option("--hosts", is_flag=True, help="Show which hosts load each skill, and why the others do not.")
@click.option("--all", "lists_all", is_flag=True, help="With --hosts, also list the skills that every host loads.")
@target_option
@view_options
@as_record(ListOptions)
def command(options: ListOptions) -> None:
    """List the skills, with their kinds, steps and versions."""
    repository, relative = open_repository(options)
    if not options.hosts:
        report = inventory(repository, relative)
        console.emit(json_text(report) if options.format_name == "json" else inventory_table(report))
    elif options.format_name == "json":
        report = host_report(repository)
        skills = [{**skill, "path": relative(skill["path"])} for skill in report["skills"]]
        console.emit(json_text({**report, "skills": skills}))
    else:
        console.emit(host_table(repository, lists_all=options.lists_all))
