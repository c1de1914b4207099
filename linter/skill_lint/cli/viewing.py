"""What `list` and `graph` share."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from skill_lint.cli.options import config_option, option, paths_argument, project_from, together
from skill_lint.engine.linter import Linter
from skill_lint.errors import SkillLintError
from skill_lint.model.repository import Repository
from skill_lint.report.summary import path_from

view_options: Callable[[Any], Any] = together(
    paths_argument, option("--allow-empty", is_flag=True, help="Succeed even if there is no skill."), config_option
)


def open_repository(paths: Sequence[Path], options: dict[str, Any]) -> tuple[Repository, Callable[[str], str]]:
    """The model, and a function that makes its paths relative to the working directory."""
    repository = Linter(project_from(paths, options), use_cache=True).load()
    found = (*repository.skill_paths, *(registry.path for registry in repository.registries))
    if not (
        any(map(repository.is_reported, found))
        or options["allow_empty"]
        or repository.settings.values.get("allow-empty")
    ):
        where = ", ".join(map(str, paths or [Path.cwd()]))
        raise SkillLintError(f"No skill found in {where}. Pass --allow-empty if this is expected.")
    folder = Path.cwd()
    return repository, cache(lambda path: path_from(folder, repository.root / path))
