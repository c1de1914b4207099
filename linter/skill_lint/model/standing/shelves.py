"""Which files are put away, in an archive or the like."""

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.folders import project_of
from skill_lint.model.roles import ENTRY_ROLES, Role
from skill_lint.model.standing.offers import is_offered, is_sold
from skill_lint.model.standing.per_folder import per_folder
from skill_lint.model.standing.reach import is_led_to
from skill_lint.text import paths


def shelf_of(repository: BaseRepository, path: str) -> str | None:
    """The archive or the like that holds a file, unless a host, a manifest or a live skill uses it all the same."""
    shelf = repository.layout.shelf_above(path)
    return None if shelf is None or _is_in_use(repository, path, shelf) else shelf


def _is_in_use(repository: BaseRepository, path: str, shelf: str) -> bool:
    role, folder, plugin = repository.role(path), repository.folder_of(path), repository.plugin_of(path)
    if plugin and paths.is_within(plugin, shelf):
        if is_sold(repository, plugin):
            return True
    elif role in (Role.COMMAND, Role.SUBAGENT):
        return not paths.is_within(project_of(path) or "", shelf)
    elif role is None and folder is None:
        return plugin is not None or project_of(path) is not None
    if folder is not None and not paths.is_within(folder, shelf):
        # Inside a skill, `legacy/` may well be about the legacy version of its subject.
        return role in ENTRY_ROLES or ("archive" not in paths.name(shelf) and is_led_to(repository, path))
    entry = repository.layout.skill_folders.get(folder or "")
    return not repository.derived(_live_skills) or (
        entry is not None
        and (is_offered(repository, entry, shelf) or per_folder(repository, _is_named, paths.parent(entry)))
    )


def _is_named(repository: BaseRepository, folder: str) -> bool:
    written = paths.relative(folder, paths.parent(repository.layout.shelf_above(folder) or ""))
    return any(written in repository.source(entry).text for entry in repository.derived(_live_skills))


def _live_skills(repository: BaseRepository) -> list[str]:
    return [path for path in repository.skill_paths if repository.layout.shelf_above(path) is None]
