"""`--fix` and `--diff`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from skill_lint.cli import console
from skill_lint.cli.linting import linter_from
from skill_lint.cli.output import conclude, deliver
from skill_lint.engine.findings import LintResult
from skill_lint.engine.linter import Linter
from skill_lint.fixing.loop import plan_fixes
from skill_lint.fixing.patch import render_patch
from skill_lint.fixing.plan import FixPlan
from skill_lint.fixing.writer import write_plan
from skill_lint.report.summary import LintReport
from skill_lint.text.wording import counted, listed
from skill_lint.workspace.root import git_root

Reporter = Callable[[LintResult], LintReport]


def plan(linter: Linter, report_of: Reporter, options: dict[str, Any]) -> FixPlan:
    result = plan_fixes(
        linter,
        unsafe=options["unsafe_fixes"],
        shown=lambda outcome: report_of(outcome).outcome.findings,
        witness=_unnarrowed(linter, options),
    )
    relative = report_of(result.after).paths_from(Path.cwd())
    for finding, reason in result.withheld:
        console.tell(f"{relative(finding.location.path)}:{finding.location.line}: {finding.rule} not fixed: {reason}.")
    return result


def _unnarrowed(linter: Linter, options: dict[str, Any]) -> Linter:
    """What the same command would check without its paths and `--select`."""
    if "" in linter.project.targets and not options["select"]:
        return linter
    return linter_from([linter.project.root], {**options, "select": ()})


def show(plan: FixPlan, report_of: Reporter, options: dict[str, Any]) -> int:
    """Git reads the paths of a patch from the top of the work tree, wherever it is applied."""
    report, root, here = report_of(plan.before), plan.before.repository.root, Path.cwd()
    top = git_root(root) or (here if root.is_relative_to(here) else root)
    console.emit_patch(render_patch(plan, report.paths_from(top)))
    left = counted(len(report_of(plan.after).outcome.findings), "finding")
    mended = f"{counted(len(plan.fixed), 'finding')} in {counted(len(plan.changes), 'file')}"
    console.tell(f"would fix {mended if plan.changes else 'nothing'}; {left} left.")
    return 2 if conclude(report, options) == 2 else int(bool(plan.changes))


def write(plan: FixPlan, linter: Linter, report_of: Reporter, options: dict[str, Any]) -> int:
    written: set[str] = set()
    try:
        for paths, failure in write_plan(linter.project.root, plan):
            if failure:
                console.tell(f"error: {listed(paths)} not fixed: {failure}.")
            else:
                written.update(paths)
    except KeyboardInterrupt:
        console.tell("Fixing stopped early. Each file is either fixed or as it was; run --fix again to finish.")
        raise
    is_complete = len(written) == len(plan.changes)
    report = report_of(plan.after if is_complete else linter.lint())
    code = deliver(report._replace(fixed=[fixed for fixed in plan.fixed if fixed.files & written]), options)
    return code if is_complete else 2
