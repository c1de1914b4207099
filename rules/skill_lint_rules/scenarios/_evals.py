"""Where the evals of Agent Skills are."""

from skill_lint.api import Repository
from skill_lint.text import paths


def evals_files(repository: Repository, name: str = "evals.json") -> dict[str, str]:
    """Each `evals/NAME` of a skill, with the skill's folder."""
    folders = {path: paths.parent(paths.parent(path)) for path in repository.listing.named(name)}
    return {
        path: folder
        for path, folder in folders.items()
        if path == paths.join(folder, f"evals/{name}") and repository.folder_of(path) == folder
    }
