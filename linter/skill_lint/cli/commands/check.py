"""`skill-lint check`."""

from pathlib import Path
from typing import Any

import click

from skill_lint.cli import console
from skill_lint.cli.options import option, paths_argument, project_from, rule_options
from skill_lint.cli.output import deliver, output_options
from skill_lint.engine.findings import Outcome
from skill_lint.engine.linter import Linter
from skill_lint.errors import SkillLintError
from skill_lint.report.summary import Report


@click.command("check")
@paths_argument
@output_options
@rule_options
@option("--allow-empty", is_flag=True, help="Succeed when there is no skill to check.")
@option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
@option("--jobs", type=click.IntRange(min=1), metavar="N", help="Use at most this many processes.")
def command(paths: tuple[Path, ...], **options: Any) -> int:
    """Lint skills. This is the default command.

    The whole repository is read, so that references resolve. Each PATH narrows what is reported.
    """
    project = project_from(paths, options)
    linter = Linter(project, use_cache=not options["no_cache"], jobs=options["jobs"] or 0)
    outcome = linter.lint()
    if not (options["allow_empty"] or project.settings.values.get("allow-empty")):
        _require_skills(outcome, paths)
    deliver(Report(outcome, project.selection.catalog), options)
    for crash in outcome.crashes:
        console.tell(f"error: the rule {crash.rule} crashed{crash.path and f' on {crash.path}'}: {crash.reason}")
    return outcome.exit_code


def _require_skills(outcome: Outcome, paths: tuple[Path, ...]) -> None:
    """A hook passes whatever files were changed, so only a folder has to hold something."""
    folders = [str(path) for path in paths if path.is_dir()] if paths else [str(Path.cwd())]
    if folders and not outcome.files:
        raise SkillLintError(
            f"No skill found in {', '.join(folders)}. A skill is a folder with a SKILL.md, or a harness with "
            "skills/main.md; ignored and excluded files do not count. Pass --allow-empty if this is expected."
        )
