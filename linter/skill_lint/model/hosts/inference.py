"""The hosts for which a skill is meant."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.hosts.host import Host
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.model.roles import Role
from skill_lint.settings.values import Settings
from skill_lint.text import paths
from skill_lint.text.patterns import pattern

# As in `codex/`, `skills-codex/` and `.kiro/skills/`.
_EDITION = pattern(r"(?:^|/)(?:(?:skills[-_])?(?P<name>[a-z]++)(?:[-_]skills)?|\.(?P<tool>[a-z]++)/skills)(?=/)")
_ANY_HOST = pattern(r"npx (?:-y )?(?:skills|add-skill|openskills)\b|gh skill|agentskills\.io|skills\.sh")


class MeantHosts:
    """The targets, or else what a file's place shows. Use it through `repository.derived`."""

    def __init__(self, repository: BaseRepository) -> None:
        self._repository = repository
        self._hosts = hosts_for(repository.settings)
        self._places = self._hosts.places(repository)

    def of(self, path: str) -> tuple[Host, ...]:
        """For the file of a skill, a command or a subagent. With no evidence, the hosts that were run."""
        shown = self.shown(path)
        return tuple(_run(self._hosts.all.values())) if shown is None else shown

    def shown(self, path: str) -> tuple[Host, ...] | None:
        """None if there is no evidence."""
        hosts = self._hosts
        if self._repository.role(path) in (Role.COMMAND, Role.SUBAGENT):
            return (hosts.claude_code,)
        if hosts.targets:
            return hosts.targets
        if (edition := self._of_edition(path)) is not None:
            return edition
        found = {host.id for route in self._places.routes(path) for host in self._of_route(route)}
        found = found or self._repository.derived(_of_readme)
        if found and self._repository.listing.is_file(paths.join(paths.parent(path), "agents/openai.yaml")):
            found = found | {"codex"}
        meant = [host for host in hosts.all.values() if host.id in found]
        return tuple(_run(meant) or meant) or None

    def _of_edition(self, path: str) -> tuple[Host, ...] | None:
        """A second copy of a skill, in a folder named after a host, is for that host alone, which may be unknown."""
        repository, hosts = self._repository, self._hosts.all
        marks = [mark for mark in _EDITION.finditer(paths.parent(path)) if mark["tool"] or mark["name"] in hosts]
        if not marks or any(self._searching(path)):
            return None
        home = path[: marks[-1].end()].removesuffix("/skills")
        namesakes = repository.listing.folders_named(paths.name(paths.parent(path)))
        is_copy = any(each in repository.layout.skill_folders and not paths.is_within(each, home) for each in namesakes)
        if not is_copy or paths.is_within(repository.plugin_of(path) or "", home):
            return None
        return (hosts[marks[-1]["name"]],) if marks[-1]["name"] else ()

    def _of_route(self, route: str) -> list[Host]:
        """Of the hosts that search a folder, those that have left a sign beside it, or else all of them."""
        searching = list(self._searching(route))
        if not searching:
            return self._of_plugin(route)
        status = self._repository.listing.status
        signed = [
            host
            for host, base in searching
            if any(status(paths.join(base, sign)) in ("file", "folder") for sign in host.signs)
        ]
        return signed or [host for host, _ in searching]

    def _searching(self, route: str) -> Iterator[tuple[Host, str]]:
        for host in self._hosts.all.values():
            for folder in host.folders:
                base, found, _ = f"/{route}".rpartition(f"/{folder.strip('/')}/")
                if found:
                    yield host, base[1:]

    def _of_plugin(self, route: str) -> list[Host]:
        plugin = self._repository.plugin_of(route)
        shapes = () if plugin is None else self._repository.layout.plugins[plugin]
        families = {shape.partition("-")[0] for shape in shapes}
        if "claude-marketplace" not in shapes and "copilot-marketplace" in shapes and self._has_claude_marketplace():
            families.discard("claude")  # Copilot reads Claude Code's manifest too.
        return [host for host in self._hosts.all.values() if not families.isdisjoint(host.manifests)]

    def _has_claude_marketplace(self) -> bool:
        return any("claude-marketplace" in shapes for shapes in self._repository.layout.plugins.values())


def _of_readme(repository: BaseRepository) -> set[str]:
    """The hosts that the README names, if it installs into a folder of theirs and offers no way in for all."""
    text = repository.source("README.md").text.lower() if repository.listing.is_file("README.md") else ""
    hosts = hosts_for(repository.settings).all.values()
    named = [host for host in hosts if host.folders and host.id.partition("-")[0] in text]
    folders = {folder for host in named for folder in host.folders}
    if _ANY_HOST.search(text) or ".agents/" in text:
        return set()
    is_installed = any(folder in text or f"~/{folder.partition('/')[0]}" in text for folder in folders)
    return {host.id for host in named} if is_installed else set()


def meant_by_path(repository: BaseRepository) -> dict[str, list[str]]:
    """For each skill that is reported on, the ids of its hosts."""
    meant = repository.derived(MeantHosts)
    skills = (path for path, role in repository.layout.roles.items() if role is Role.SKILL)
    return {path: [host.id for host in meant.of(path)] for path in skills if repository.is_reported(path)}


def assumed_hosts(settings: Settings, meant: Mapping[str, Sequence[str]]) -> list[Host]:
    """All that were inferred for some skill. There are none where the settings name targets."""
    found = set() if settings.targets else set().union(*meant.values())
    return [host for host in hosts_for(settings).all.values() if host.id in found]


def _run(hosts: Iterable[Host]) -> list[Host]:
    return [host for host in hosts if host.observed]
