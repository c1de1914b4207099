"""`skill-lint graph`."""

import os
from dataclasses import dataclass
from pathlib import Path

import click

from skill_lint.cli import console
from skill_lint.cli.options import as_record, format_option
from skill_lint.cli.viewing import ViewOptions, open_repository, view_options
from skill_lint.errors import SkillLintError
from skill_lint.model.graph.usage import Impact, Usage
from skill_lint.model.repository import Repository
from skill_lint.report.json_text import json_text
from skill_lint.text.wording import did_you_mean, quoted
from skill_lint.views.diagrams import render_dot, render_mermaid
from skill_lint.views.drawing import Drawing
from skill_lint.views.impact import render_impact
from skill_lint.views.tree import render_tree


@dataclass(frozen=True, kw_only=True)
class GraphOptions(ViewOptions):
    impact: str | None


@click.command("graph", short_help="Show who calls and depends on whom.")
@format_option("text", "mermaid", "dot", "json")
@click.option(
    "--impact", metavar="NAME", help="Show what breaks without this skill, command, subagent, plugin or path."
)
@view_options
@as_record(GraphOptions)
def command(options: GraphOptions) -> None:
    """Show the references between skills, commands, subagents and hooks, the order of the steps, and any cycles."""
    repository, relative = open_repository(options)
    impact = None if options.impact is None else _impact(repository, options.impact)
    drawing = Drawing(repository, relative, impact)
    if options.format_name == "json":
        console.emit(json_text(drawing.as_dict()))
    elif options.format_name != "text":
        # These are files for other programs, so they are UTF-8 whatever the console is.
        console.emit((render_dot if options.format_name == "dot" else render_mermaid)(drawing).encode())
    elif impact:
        console.emit(render_impact(drawing, impact, options.impact or ""))
    else:
        console.emit(render_tree(drawing, is_unicode=console.is_unicode()))


def _impact(repository: Repository, name: str) -> Impact:
    usage, path = repository.derived(Usage), Path(os.path.realpath(name))
    removed = usage.named(name)
    if not removed and name and repository.root in path.parents:
        removed = usage.within(path.relative_to(repository.root).as_posix())
    if not removed:
        advice = did_you_mean(name, usage.names.by_name)
        raise SkillLintError(f"No skill, command, subagent or plugin is called {quoted(name)}. {advice}".rstrip())
    return usage.impact_of(removed)
