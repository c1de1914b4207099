"""What `resolve` and `budget` share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from skill_lint.cli.options import project_from
from skill_lint.engine.linter import Linter
from skill_lint.errors import SkillLintError
from skill_lint.model.graph import Vertex
from skill_lint.model.repository import Repository
from skill_lint.report.summary import path_from

text_or_json: Callable[[Any], Any] = click.option(
    "--format", "format_name", type=click.Choice(["text", "json"]), default="text", show_default=True
)


def skills_in(paths: Sequence[Path], options: dict[str, Any]) -> tuple[Repository, list[Vertex]]:
    """Raises `SkillLintError` if there is none."""
    repository = Linter(project_from(paths, {**options, "no_cache": False}), use_cache=True).load()
    skills = [skill for skill in repository.graph.skills if repository.is_reported(skill.path)]
    if not skills:
        raise SkillLintError(f"No skill found in {', '.join(map(str, paths or [Path.cwd()]))}.")
    return repository, skills


def shown(repository: Repository, path: str) -> str:
    return path_from(Path.cwd(), repository.root / path)
