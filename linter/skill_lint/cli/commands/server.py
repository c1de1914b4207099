"""`skill-lint server`."""

import click

from skill_lint.cli.options import ProjectOptions, as_record, rule_options


@click.command("server")
@rule_options
@click.option("--stdio", is_flag=True, expose_value=False, help="Has no effect. Some editors pass it.")
@as_record(ProjectOptions)
def command(options: ProjectOptions) -> int:
    """Run the language server, on standard input and output."""
    from skill_lint.server.app import serve

    return serve(options.project, options.config)
