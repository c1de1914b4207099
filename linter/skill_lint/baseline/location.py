"""Where a project's baseline is."""

import os
from pathlib import Path

from skill_lint.engine.project import Project
from skill_lint.errors import SkillLintError

DEFAULT_NAME = "skill-lint-baseline.json"


def baseline_path(project: Project, given: Path | None = None) -> Path:
    """The file given, else the one in the settings, else the default. The repository cannot point outside itself."""
    if given:
        return Path(os.path.realpath(given))
    name = project.settings.baseline or DEFAULT_NAME
    path = Path(os.path.realpath(project.root / name))
    if not path.is_relative_to(project.root):
        raise SkillLintError(f"The baseline {name} lies outside the repository. Pass --baseline to use such a file.")
    return path


def baseline_in_use(project: Project, given: Path | None = None) -> Path | None:
    """Only the default baseline may be absent."""
    is_wanted = given or project.settings.baseline or os.path.lexists(project.root / DEFAULT_NAME)
    return baseline_path(project, given) if is_wanted else None
