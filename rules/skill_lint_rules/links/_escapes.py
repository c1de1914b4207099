"""Links that work in the repository and lead out of what gets installed."""

from typing import Literal

from skill_lint.api import Repository, Role
from skill_lint.toolkit import SURROUNDING_ROLES, paths
from skill_lint_rules.links._links import Followed, followed_links


def escapes(repository: Repository) -> list[tuple[Literal["plugin", "skill"], Followed]]:
    """Each link with the widest thing that it leaves. Pages for people are read in the repository."""
    found: list[tuple[Literal["plugin", "skill"], Followed]] = []
    for followed in repository.derived_here(followed_links):
        path, _, target, _ = followed
        climbs = target.prefix == "/" or ".." in target.relative
        stays_here = repository.role(path) in (Role.DOCUMENTATION, *SURROUNDING_ROLES)
        if not climbs or target.status == "missing" or not target.bases or stays_here:
            continue
        # As written, not resolved: installing follows a symlink that lies inside the plugin.
        places = [paths.join(base, target.relative) for base in target.bases]
        place = next((place for place in places if repository.listing.resolve(place) == target.path), places[0])
        plugin, folder = repository.plugin_of(path), repository.folder_of(path)
        if plugin and not paths.is_within(place, plugin):
            found.append(("plugin", followed))
        elif folder is not None and not paths.is_within(place, _outermost_skill(repository, folder)):
            found.append(("skill", followed))
    return found


def _outermost_skill(repository: Repository, folder: str) -> str:
    """A skill inside another one is installed with it."""
    return [folder, *(above for above in paths.ancestors(folder) if above in repository.layout.skill_folders)][-1]
