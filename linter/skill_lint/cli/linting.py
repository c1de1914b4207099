"""What `check` and `baseline` share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from skill_lint.cli.options import option, project_from, together
from skill_lint.cli.progress import Progress
from skill_lint.engine.linter import Linter

baseline_option: Callable[[Any], Any] = option(
    "--baseline",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The file of known findings.  [default: skill-lint-baseline.json in the root]",
)
linter_options: Callable[[Any], Any] = together(
    option("--allow-empty", is_flag=True, help="Succeed when there is no skill to check."),
    option("--no-cache", is_flag=True, help="Neither read nor write the cache."),
    option("--jobs", type=click.IntRange(min=1), metavar="N", help="Use at most this many processes."),
)


def linter_from(paths: Sequence[Path], options: dict[str, Any]) -> Linter:
    project = project_from(paths, options)
    return Linter(project, use_cache=not options["no_cache"], jobs=options["jobs"] or 0, progress=Progress())
