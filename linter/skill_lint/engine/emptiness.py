"""A run that found nothing to check must not pass for a clean one."""

from collections.abc import Sequence
from pathlib import Path

from skill_lint.engine.findings import LintResult
from skill_lint.errors import SkillLintError


def require_skills(outcome: LintResult, paths: Sequence[Path], *, allow_empty: bool = False) -> None:
    """A hook passes whatever files were changed, so only a folder has to hold something."""
    if outcome.files or allow_empty or outcome.repository.settings.allow_empty:
        return
    if folders := [str(path) for path in paths if path.is_dir()] if paths else [str(Path.cwd())]:
        raise SkillLintError(
            f"No skill found in {', '.join(folders)}. A skill is a folder with a SKILL.md, or a harness with "
            "skills/main.md; ignored and excluded files do not count. Pass --allow-empty if this is expected."
        )
