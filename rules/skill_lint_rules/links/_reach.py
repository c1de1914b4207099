"""Which of a skill's files the agent is led to."""

from skill_lint.api import ENTRY_ROLES, Repository, Role, pattern
from skill_lint.toolkit import paths

_NAME = pattern(r"[\w.-]++/?")
_OPEN_FOLDER = pattern(r"(?<![\w.-])([\w.-]++)/(?![\w.-])")


class Reach:
    """A file is reached if a reached one names it, or names its folder as a whole. Use it through `derived`."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._reached: dict[str, set[str]] = {}

    def covers(self, path: str) -> bool:
        repository = self._repository
        role, folder = repository.role(path), repository.folder_of(path)
        if role in ENTRY_ROLES or role is Role.DOCUMENTATION or folder is None:
            return role in ENTRY_ROLES
        if folder not in self._reached:
            self._reached[folder] = self._from_entries(folder)
        return path in self._reached[folder]

    def _from_entries(self, folder: str) -> set[str]:
        repository, layout = self._repository, self._repository.layout
        by_name: dict[str, list[str]] = {}
        for path in repository.listing.files_below(folder):
            if repository.role(path) is Role.REFERENCE:
                # A stem of one word is too easily met in prose.
                stems = () if paths.stem(path).isalpha() else (paths.stem(path),)
                for name in (paths.name(path), *stems, paths.name(paths.parent(path)) + "/"):
                    by_name.setdefault(name, []).append(path)
        pending = [*layout.harnesses[folder]] if folder in layout.harnesses else [layout.skill_folders[folder]]
        reached = set(pending)
        while pending and by_name:
            text = repository.source(pending.pop()).text
            names = {name.rstrip(".") for name in _NAME.findall(text) if name[-1] != "/"}
            for name in names.union(name + "/" for name in _OPEN_FOLDER.findall(text)):
                new = [path for path in by_name.pop(name, ()) if path not in reached]
                reached.update(new)
                pending += new
        return reached
