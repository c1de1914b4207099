"""The obstacles that come from where a skill lies."""

from collections.abc import Collection, Iterator

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.folders import RESOURCES
from skill_lint.model.hosts.host import Host
from skill_lint.model.hosts.obstacle import Obstacle, of_fault, over_limit
from skill_lint.model.roles import Role
from skill_lint.model.skills import Skill
from skill_lint.text import paths
from skill_lint.text.normal_forms import normalize
from skill_lint.text.problem import Problem
from skill_lint.text.wording import listed, quoted


class Places:
    """`folders` are all that any host looks in. A skill in none of them is taken to be installed from here."""

    def __init__(self, repository: BaseRepository, folders: Collection[str]) -> None:
        self._repository = repository
        self._folders = [f"/{folder.strip('/')}/" for folder in folders]
        self._links: dict[str, list[str]] = {}
        for link in repository.listing.symlinks:
            self._links.setdefault(repository.listing.resolve(link), []).append(link)

    def routes(self, path: str) -> list[str]:
        """The path of a file, and each way to it through a symlink."""
        targets = (path, *paths.ancestors(path)) if self._links else ()
        linked = (paths.join(link, path[len(target) :]) for target in targets for link in self._links.get(target, ()))
        return [path, *linked]

    def is_installed(self, skill: Skill) -> bool:
        return any(folder in f"/{route}" for route in self.routes(skill.path) for folder in self._folders)

    def has_foreign_name(self, skill: Skill) -> bool:
        """Whether the name differs from a folder name that the repository decides."""
        if skill.role is not Role.SKILL or self._repository.is_repository_top(skill.folder):
            return False
        folders = (paths.name(paths.parent(route)) or self._repository.root.name for route in self.routes(skill.path))
        return normalize("NFKC", skill.name) not in (normalize("NFKC", folder) for folder in folders)

    def obstacles(self, skill: Skill, host: Host) -> Iterator[Obstacle]:
        if skill.role is not Role.SKILL:
            advice = "Add a SKILL.md that leads to the harness."
            yield Obstacle(
                host, "flat-file", "dropped", Problem("a harness's flat file is not a SKILL.md", help=advice)
            )
            return
        if (name := paths.name(skill.path)) != "SKILL.md":
            yield from of_fault(host, "file-name-case", f"the file is called {quoted(name)}, not `SKILL.md`")
        if skill.path in self._repository.listing.symlinks:
            yield from of_fault(host, "symlinked-file", "`SKILL.md` is a symlink")
        if host.name_matches_folder and (node := skill.frontmatter.get("name")) and self.has_foreign_name(skill):
            yield over_limit(host, "folder-name", "name", Problem("the name differs from the folder", node.span))
        if host.folders and (obstacle := self._placement(skill, host)):
            yield obstacle

    def _placement(self, skill: Skill, host: Host) -> Obstacle | None:
        outer = paths.enclosing(skill.folder, self._repository.layout.skill_folders)
        below = [
            paths.parent(f"/{route}".rpartition(marker)[2]).split("/")
            for route in self.routes(skill.path)
            for folder in host.folders
            if (marker := f"/{folder.strip('/')}/") in f"/{route}"
        ]
        if below and outer is not None and any(folder in f"/{outer}/" for folder in self._folders):
            return _inside_another(min(below, key=len), host)
        if below:
            return _not_searched(min(below, key=len), host)
        if outer is not None:
            return None
        own = next((folder for folder in self._folders if folder in f"/{skill.path}"), None)
        choices = listed(map(quoted, host.folders), "or")
        if own is None or skill.plugin is not None:
            return Obstacle(
                host, "uninstalled", "loads", Problem("it has to be installed first", help=f"Put it in {choices}.")
            )
        base, _, rest = f"/{skill.path}".rpartition(own)
        if any(self._repository.listing.is_file(paths.join(base[1:], f"{f}/{rest}")) for f in host.folders):
            return None  # The host has a copy of its own.
        reason = f"{quoted(own.strip('/'))} is not searched"
        return Obstacle(host, "place", "dropped", Problem(reason, help=f"Move or symlink the skill into {choices}."))


def _inside_another(parts: list[str], host: Host) -> Obstacle | None:
    """Among another skill's resources it is a sample, which nobody expects to load."""
    problem = Problem("the skill lies inside another skill", help="Move it directly below the skills folder.")
    found = Obstacle(host, "place", "dropped", problem) if host.skips_inner_skills else _not_searched(parts, host)
    return found._replace(cause="sample") if found and any(part in RESOURCES for part in parts[1:]) else found


def _not_searched(parts: list[str], host: Host) -> Obstacle | None:
    if host.skips_hidden_folders and (hidden := next((part for part in parts if part.startswith(".")), None)):
        reason = f"the hidden folder {quoted(hidden)} is not searched"
        return Obstacle(host, "place", "dropped", Problem(reason, help="Remove the dot from its name."))
    if 0 < host.depth < len(parts):
        reason = f"the skill lies {len(parts)} levels below the skills folder, and the search ends at {host.depth}"
        return Obstacle(host, "place", "dropped", Problem(reason, help="Move it directly below the skills folder."))
    if parts[0].lower() in host.reserved_folders:
        reason = f"the folder name {quoted(parts[0])} is reserved"
        return Obstacle(host, "place", "dropped", Problem(reason, help="Rename the skill and its folder."))
    return None
