"""What the commands share that show a repository without linting it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from skill_lint.cli.linting import project_from
from skill_lint.cli.options import config_option, option, paths_argument, searched, together
from skill_lint.engine.linter import Linter
from skill_lint.errors import SkillLintError
from skill_lint.model.graph.types import Vertex
from skill_lint.model.repository import Repository
from skill_lint.report.paths import Relative, shown_paths

view_options: Callable[[Any], Any] = together(
    paths_argument, option("--allow-empty", is_flag=True, help="Succeed even if there is no skill."), config_option
)


def open_repository(paths: Sequence[Path], options: dict[str, Any]) -> tuple[Repository, Relative]:
    """The model, and a function that makes its paths relative to the working directory. A registry alone will do."""
    repository = _load(paths, options)
    found = (*repository.skill_paths, *(registry.path for registry in repository.registries))
    may_be_empty = options["allow_empty"] or repository.settings.allow_empty
    if not (may_be_empty or any(map(repository.is_reported, found))):
        raise SkillLintError(f"No skill found in {searched(paths)}. Pass --allow-empty if this is expected.")
    return repository, shown_paths(repository.root)


def skills_in(paths: Sequence[Path], options: dict[str, Any]) -> tuple[Repository, list[Vertex]]:
    """For a command that has no answer without a skill. Raises `SkillLintError` if there is none."""
    repository = _load(paths, options)
    skills = [skill for skill in repository.graph.skills if repository.is_reported(skill.path)]
    if not skills:
        raise SkillLintError(f"No skill found in {searched(paths)}.")
    return repository, skills


def _load(paths: Sequence[Path], options: dict[str, Any]) -> Repository:
    return Linter(project_from(paths, options), use_cache=True).load()
