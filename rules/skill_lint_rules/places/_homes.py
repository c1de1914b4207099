"""The folders in which skills are looked for, and the files that were meant to be found there."""

from skill_lint.api import Repository
from skill_lint.toolkit import folders, hosts_for, paths


def is_shown_only(repository: Repository, path: str) -> bool:
    """Whether it is a sample, test data, or something that a skill bundles."""
    home = repository.folder_of(path)
    is_bundled = home is not None and not repository.is_repository_top(home)
    return is_bundled or folders.is_among_samples(paths.parent(path))


def is_searched(repository: Repository, folder: str) -> bool:
    """Whether a host looks for skills in this folder."""
    hosts = hosts_for(repository.settings).all.values()
    return any(f"/{folder}".endswith(f"/{own.strip('/')}") for host in hosts for own in host.folders) or (
        paths.name(folder) == "skills" and paths.parent(folder) in repository.layout.plugins
    )
