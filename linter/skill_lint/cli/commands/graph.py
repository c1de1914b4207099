"""`skill-lint graph`."""

import click

from skill_lint.cli import console
from skill_lint.cli.options import as_record, format_option
from skill_lint.cli.viewing import ViewOptions, open_repository, view_options
from skill_lint.report.json_text import json_text
from skill_lint.views.diagrams import render_dot, render_mermaid
from skill_lint.views.drawing import Drawing
from skill_lint.views.tree import render_tree


@click.command("graph", short_help="Show who calls and depends on whom.")
@format_option("text", "mermaid", "dot", "json")
@view_options
@as_record(ViewOptions)
def command(options: ViewOptions) -> None:
    """Show who calls and depends on whom, the order of the steps, and any cycles."""
    drawing = Drawing(*open_repository(options))
    if options.format_name == "text":
        console.emit(render_tree(drawing, is_unicode=console.is_unicode()))
    elif options.format_name == "json":
        console.emit(json_text(drawing.as_dict()))
    else:
        # These are files for other programs, so they are UTF-8 whatever the console is.
        console.emit((render_dot if options.format_name == "dot" else render_mermaid)(drawing).encode())
