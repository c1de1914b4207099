"""Files that are absent on purpose."""

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.standing.per_folder import per_folder
from skill_lint.text import paths
from skill_lint.workspace.globs import Globs


def is_ignored(repository: BaseRepository, missing: str) -> bool:
    """Whether a `.gitignore` covers a path, which each user then makes for themselves."""
    if len(missing) > paths.LONGEST_REAL_PATH:
        return False
    for home in paths.ancestors(missing):
        if repository.listing.is_file(file := paths.join(home, ".gitignore")):
            inner, globs = paths.relative(missing, home), per_folder(repository, _globs, file)
            if any(map(globs.verdict, (inner, *(f"{each}/" for each in (inner, *paths.ancestors(inner)) if each)))):
                return True
    return False


def _globs(repository: BaseRepository, file: str) -> Globs:
    return Globs(repository.source(file).text.splitlines())
