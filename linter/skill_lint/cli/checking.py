"""What `check` does, once its options are read."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from skill_lint.baseline.location import baseline_in_use
from skill_lint.cli.linting import linter_from
from skill_lint.cli.output import deliver
from skill_lint.engine.emptiness import require_skills
from skill_lint.engine.findings import LintResult
from skill_lint.engine.linter import Linter
from skill_lint.engine.scout import Scout
from skill_lint.report.summary import LintReport


def check(paths: tuple[Path, ...], options: dict[str, Any], scout: Scout | None = None) -> int:
    if options["watch"]:
        from skill_lint.cli.watch import watch

        return watch(
            lambda: linter_from(paths, options),
            lambda linter: _check(linter, paths, options),
            config=options["config"],
            written=[file for _, file in options["reports"]],
        )
    return _check(linter_from(paths, options, scout), paths, options)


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


def _reporter(linter: Linter, options: dict[str, Any]) -> Callable[[LintResult], LintReport]:
    """A function from a lint to its report, which leaves out the findings that are already known."""
    catalog = linter.project.selection.catalog
    baseline = None if options["no_baseline"] else baseline_in_use(linter.project, options["baseline"])
    if not (baseline or options["since"]):
        return lambda outcome: LintReport(outcome, catalog)
    from skill_lint.baseline.filtering import KnownFindingFilter

    sieve = KnownFindingFilter(linter, baseline, options["since"])

    def report_of(outcome: LintResult) -> LintReport:
        new, known, stale = sieve.sift(outcome)
        return LintReport(new, catalog, known=known, stale=stale)

    return report_of
