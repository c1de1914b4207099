"""`skill-lint explain`."""

from dataclasses import dataclass

import click

from skill_lint.cli import console
from skill_lint.cli.options import ProjectOptions, as_record, complete_rules, config_option
from skill_lint.errors import SkillLintError
from skill_lint.gates.universal.pages import gate_page
from skill_lint.model.gates.ids import UNIVERSAL
from skill_lint.rulebook.pages import render_page


@dataclass(frozen=True, kw_only=True)
class ExplainOptions(ProjectOptions):
    rule: str


@click.command("explain", short_help="Explain a rule, a group of rules or a gate.")
@click.argument("rule", shell_complete=complete_rules)
@config_option
@as_record(ExplainOptions)
def command(options: ExplainOptions) -> None:
    """Show the page of a rule, a group of rules, or a gate from U1 to U6."""
    if options.rule.upper() in UNIVERSAL:
        console.emit(gate_page(options.rule.upper()))
        return
    catalog = options.project().selection.catalog
    rules = catalog.matching(options.rule)
    if not rules:
        raise SkillLintError(catalog.unknown(options.rule))
    console.emit("\n".join(map(render_page, rules)))
