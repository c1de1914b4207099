"""Files that are absent on purpose."""

from skill_lint.model.repository import Repository
from skill_lint.text import paths
from skill_lint.workspace.globs import Globs


def is_ignored(repository: Repository, missing: str) -> bool:
    """Whether the root's `.gitignore` covers a path, which each user then makes for themselves."""
    globs = repository.derived(_globs)
    return any(map(globs.verdict, (missing, *(f"{folder}/" for folder in paths.ancestors(missing) if folder))))


def _globs(repository: Repository) -> Globs:
    return Globs(repository.source(".gitignore").text.splitlines() if repository.listing.is_file(".gitignore") else ())
