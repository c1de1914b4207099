"""Where the skills, harnesses and plugins are, and what each Markdown file in scope is for."""

from typing import NamedTuple

from skill_lint.model.folders import is_shelf
from skill_lint.model.roles import Role
from skill_lint.text import paths
from skill_lint.workspace.listing import Listing
from skill_lint.workspace.root import SETTINGS_FILE


class Layout(NamedTuple):
    roles: dict[str, Role]
    skill_folders: dict[str, str]  # folder -> its SKILL.md
    harnesses: dict[str, list[str]]  # the parent of skills/ -> its skill files
    twins: dict[str, str]  # harness -> the SKILL.md beside it
    plugins: dict[str, set[str]]  # plugin folder -> the shapes that declare it
    registries: dict[str, str]  # file -> the folder at which its paths start

    def folder_of(self, path: str) -> str | None:
        """The folder of the skill or harness that a file belongs to."""
        folder = path[: paths.LONGEST_REAL_PATH]
        while folder:
            folder = folder.rpartition("/")[0]
            if folder in self.skill_folders or folder in self.harnesses:
                return folder
        return None

    def is_claude_plugin(self, folder: str | None) -> bool:
        return folder is not None and any(shape.startswith("claude") for shape in self.plugins.get(folder, ()))

    def shelf_above(self, path: str, home: str = "") -> str | None:
        """The archive or the like between `home` and a path. A skill or a plugin may itself be called `archive`."""
        named = (above for above in paths.ancestors(path) if len(above) > len(home) and is_shelf(paths.name(above)))
        return next((shelf for shelf in named if shelf not in self.skill_folders and shelf not in self.plugins), None)

    def is_put_away(self, path: str, home: str = "") -> bool:
        """By a shelf or a leading underscore, though a host may load it all the same."""
        return "/_" in f"/{paths.relative(path, home)}" or self.shelf_above(path, home) is not None

    def scope_of(self, path: str) -> str:
        """The `Skill.scope` of an Agent Skill."""
        folder, plugin = paths.parent(path), paths.enclosing(path, self.plugins)
        is_in_plugin = plugin is not None and paths.is_within(folder, home := paths.join(plugin, "skills"))
        return home if is_in_plugin and paths.enclosing(folder, self.skill_folders) is None else paths.parent(folder)


def is_repository_top(listing: Listing, folder: str) -> bool:
    """Such a folder is named by whoever clones it."""
    names = set(map(str.lower, listing.folders.get(listing.resolve(folder), ())))
    if ".git" in names or SETTINGS_FILE in names:
        return True
    return not folder and any(name.startswith("readme") or name == "pyproject.toml" for name in names)
