"""`skill-lint check`."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from skill_lint.adoption.location import baseline_in_use
from skill_lint.cli.linting import baseline_option, linter_from, linter_options
from skill_lint.cli.options import option, paths_argument, rule_options
from skill_lint.cli.output import deliver, output_options
from skill_lint.engine.emptiness import require_skills
from skill_lint.engine.findings import Outcome
from skill_lint.engine.linter import Linter
from skill_lint.errors import SkillLintError
from skill_lint.report.summary import Report
from skill_lint.text.wording import did_you_mean


@click.command("check")
@paths_argument
@click.option("--fix", is_flag=True, help="Apply the safe fixes, and report what is left.")
@click.option("--diff", is_flag=True, help="Print the fixes as a patch instead, and exit 1 if there is one.")
@click.option("--unsafe-fixes", is_flag=True, help="With --fix or --diff, include the fixes that need a review.")
@output_options
@rule_options
@baseline_option
@option("--no-baseline", is_flag=True, help="Report the findings in the baseline too.")
@option("--since", metavar="GIT_REF", help="Report only findings that the merge base with this ref did not have.")
@click.option("--watch", is_flag=True, help="Check again whenever a file changes.")
@linter_options
def command(paths: tuple[Path, ...], **options: Any) -> int:
    """Lint skills. This is the default command.

    The whole repository is read, so that references resolve. Each PATH narrows what is reported.
    """
    if options["unsafe_fixes"] and not (options["fix"] or options["diff"]):
        raise click.UsageError("--unsafe-fixes needs --fix to apply the fixes, or --diff to show them.")
    if paths:
        _refuse_mistyped_command(str(paths[0]))
    if options["watch"]:
        from skill_lint.cli.watch import watch

        return watch(
            lambda: linter_from(paths, options),
            lambda linter: _check(linter, paths, options),
            config=options["config"],
            written=[file for _, file in options["reports"]],
        )
    return _check(linter_from(paths, options), paths, options)


def _refuse_mistyped_command(word: str) -> None:
    """A word that is no command arrives here as a path."""
    context = click.get_current_context().find_root()
    if word.isalpha() and not os.path.lexists(word) and isinstance(context.command, click.Group):
        commands = context.command.list_commands(context)
        if advice := did_you_mean(word, [*commands, "--fix", "--diff", "--watch", "--help", "--version"]):
            raise SkillLintError(f"{word}: no such command, file or folder. {advice}")


def _check(linter: Linter, paths: tuple[Path, ...], options: dict[str, Any]) -> int:
    report_of = _reporter(linter, options)
    if options["fix"] or options["diff"]:
        from skill_lint.cli import fixes

        plan = fixes.plan(linter, report_of, options)
        require_skills(plan.before, paths, allow_empty=options["allow_empty"])
        if options["diff"]:
            return fixes.show(plan, report_of, options)
        return fixes.write(plan, linter, report_of, options)
    outcome = linter.lint()
    require_skills(outcome, paths, allow_empty=options["allow_empty"])
    return deliver(report_of(outcome), options)


def _reporter(linter: Linter, options: dict[str, Any]) -> Callable[[Outcome], Report]:
    """A function from a lint to its report, which leaves out the findings that are already known."""
    catalog = linter.project.selection.catalog
    baseline = None if options["no_baseline"] else baseline_in_use(linter.project, options["baseline"])
    if not (baseline or options["since"]):
        return lambda outcome: Report(outcome, catalog)
    from skill_lint.adoption.sieve import Sieve

    sieve = Sieve(linter, baseline, options["since"])

    def report_of(outcome: Outcome) -> Report:
        new, known, stale = sieve.sift(outcome)
        return Report(new, catalog, known=known, stale=stale)

    return report_of
