"""What the commands share that show a repository without linting it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from skill_lint.cli import console
from skill_lint.cli.options import ProjectOptions, config_option, option, paths_argument, together
from skill_lint.engine.linter import Linter
from skill_lint.engine.project import Project
from skill_lint.engine.unchecked import hidden_skills
from skill_lint.errors import SkillLintError
from skill_lint.model.graph.types import Vertex
from skill_lint.model.repository import Repository
from skill_lint.report.paths import Relative, shown_paths

view_options: Callable[[Any], Any] = together(
    paths_argument, option("--allow-empty", is_flag=True, help="Succeed even if there is no skill."), config_option
)


@dataclass(frozen=True, kw_only=True)
class ViewOptions(ProjectOptions):
    format_name: str
    allow_empty: bool


def open_repository(options: ViewOptions) -> tuple[Repository, Relative]:
    """The model, and a function that makes its paths relative to the working directory. A registry alone will do."""
    repository = _load(options)
    found = (*repository.skill_paths, *(registry.path for registry in repository.registries))
    may_be_empty = options.allow_empty or repository.settings.allow_empty
    if not (may_be_empty or any(map(repository.is_reported, found))):
        raise SkillLintError(f"No skill found in {options.searched}. Pass --allow-empty if this is expected.")
    return repository, shown_paths(repository.root)


def skills_in(options: ProjectOptions) -> tuple[Repository, list[Vertex]]:
    """For a command that has no answer without a skill. Raises `SkillLintError` if there is none."""
    repository = _load(options)
    skills = [skill for skill in repository.graph.skills if repository.is_reported(skill.path)]
    if not skills:
        raise SkillLintError(f"No skill found in {options.searched}.")
    return repository, skills


def _load(options: ProjectOptions) -> Repository:
    project = options.project()
    repository = Linter(project, use_cache=True).load()
    tell_unread(project, repository)
    return repository


def tell_unread(project: Project, repository: Repository) -> None:
    """Name the skills that the answer leaves out, or knows by name alone."""
    unread = dict(hidden_skills(project, repository.listing, repository.layout))
    for path in filter(repository.is_reported, repository.skill_paths):
        if fault := repository.source(path).fault:
            unread[path] = fault.reason
    relative = shown_paths(repository.root)
    for path, reason in sorted(unread.items()):
        console.tell(f"Not read: {relative(path)}: {reason}.")
