"""`skill-lint server`."""

from typing import Any

import click

from skill_lint.cli.linting import project_from
from skill_lint.cli.options import rule_options


@click.command("server")
@rule_options
@click.option("--stdio", is_flag=True, expose_value=False, help="Accepted because clients pass it; it is the only way.")
def command(**options: Any) -> None:
    """Run the language server, on standard input and output."""
    from skill_lint.server.app import serve

    serve(lambda root: project_from([root], options), options["config"])
