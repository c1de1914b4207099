"""The hosts for which a skill is meant."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.hosts.host import Host
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.model.roles import Role
from skill_lint.settings.values import Settings
from skill_lint.text import paths


class MeantHosts:
    """The targets, or else what a file's place shows. Use it through `repository.derived`."""

    def __init__(self, repository: BaseRepository) -> None:
        self._repository = repository
        self._hosts = hosts_for(repository.settings)
        self._places = self._hosts.places(repository)

    def of(self, path: str) -> tuple[Host, ...]:
        """For the file of a skill, a command or a subagent. With no evidence, the hosts that were run."""
        hosts = self._hosts
        if self._repository.role(path) in (Role.COMMAND, Role.SUBAGENT):
            return (hosts.claude_code,)
        if hosts.targets:
            return hosts.targets
        found = {host.id for route in self._places.routes(path) for host in self._of_route(route)}
        if found and self._repository.listing.is_file(paths.join(paths.parent(path), "agents/openai.yaml")):
            found.add("codex")
        meant = [host for host in hosts.all.values() if host.id in found]
        return tuple(_run(meant) or meant or _run(hosts.all.values()))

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
        return [host for host in self._hosts.all.values() if not families.isdisjoint(host.manifests)]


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
