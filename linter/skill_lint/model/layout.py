"""Where the skills, harnesses and plugins are, and what each Markdown file in scope is for."""

from typing import Any

from skill_lint.model.roles import Role
from skill_lint.workspace.listing import Listing
from skill_lint.workspace.root import SETTINGS_FILE


class Layout:
    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self.roles: dict[str, Role] = {}
        self.skill_folders: dict[str, str] = {}  # folder -> its SKILL.md
        self.harnesses: dict[str, list[str]] = {}  # the parent of skills/ -> its skill files
        self.twins: dict[str, str] = {}  # harness -> the SKILL.md beside it
        self.plugins: dict[str, set[str]] = {}  # plugin folder -> the shapes that declare it
        self.registries: dict[str, str] = {}  # file -> the folder at which its paths start

    def is_repository_top(self, folder: str) -> bool:
        """Such a folder is named by whoever clones it."""
        names = set(map(str.lower, self._listing.folders.get(self._listing.resolve(folder), ())))
        if ".git" in names or SETTINGS_FILE in names:
            return True
        return not folder and any(name.startswith("readme") or name == "pyproject.toml" for name in names)

    def to_plain(self) -> object:
        plugins = {folder: sorted(shapes) for folder, shapes in self.plugins.items()}
        return self.roles, self.skill_folders, self.harnesses, self.twins, plugins, self.registries

    @classmethod
    def from_plain(cls, listing: Listing, stored: Any) -> "Layout":
        layout, by_name = cls(listing), {role.value: role for role in Role}
        roles, layout.skill_folders, layout.harnesses, layout.twins, plugins, layout.registries = stored
        layout.roles = {path: by_name[name] for path, name in roles.items()}
        layout.plugins = {folder: set(shapes) for folder, shapes in plugins.items()}
        return layout
