"""`skill-lint explain`."""

from typing import Any

import click

from skill_lint.cli import console
from skill_lint.cli.linting import project_from
from skill_lint.cli.options import complete_rules, config_option
from skill_lint.errors import SkillLintError
from skill_lint.rulebook.pages import render_page


@click.command("explain")
@click.argument("rule", shell_complete=complete_rules)
@config_option
def command(rule: str, **options: Any) -> None:
    """Show the page of a rule, or of each rule in a group."""
    catalog = project_from((), options).selection.catalog
    rules = catalog.matching(rule)
    if not rules:
        raise SkillLintError(catalog.unknown(rule))
    console.emit("\n".join(map(render_page, rules)))
