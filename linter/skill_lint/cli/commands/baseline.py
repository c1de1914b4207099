"""`skill-lint baseline`."""

from dataclasses import dataclass
from pathlib import Path

import click

from skill_lint.baseline.baseline import write_baseline
from skill_lint.cli import console
from skill_lint.cli.options import (
    LintOptions,
    as_record,
    baseline_option,
    linter_options,
    paths_argument,
    rule_options,
)
from skill_lint.engine.unchecked import require_skills
from skill_lint.report.paths import path_from
from skill_lint.text.terminal import printable
from skill_lint.text.wording import counted


@dataclass(frozen=True, kw_only=True)
class BaselineOptions(LintOptions):
    prune: bool


@click.command("baseline")
@paths_argument
@baseline_option
@click.option("--prune", is_flag=True, help="Only drop the entries that no longer match a finding.")
@rule_options
@linter_options
@as_record(BaselineOptions)
def command(options: BaselineOptions) -> None:
    """Record today's findings, so that only new ones are reported.

    Entries for other paths and rules than those of this run are kept.
    """
    linter = options.linter()
    outcome = linter.lint()
    require_skills(outcome, options.paths, allow_empty=options.allow_empty)
    update = write_baseline(linter.project, outcome, options.baseline, prune=options.prune)
    console.emit(
        f"{printable(path_from(Path.cwd(), update.path))} has {counted(update.total, 'finding')}: "
        f"{update.added:,} added, {update.removed:,} removed.\n"
    )
