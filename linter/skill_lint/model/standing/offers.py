"""Which skills and plugins a host or a manifest offers to users."""

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.facts import HEADER
from skill_lint.model.folders import project_of
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.model.membership import RegistryMemberships
from skill_lint.model.roles import Role
from skill_lint.text import paths


def is_sold(repository: BaseRepository, plugin: str) -> bool:
    listed = repository.derived(RegistryMemberships).listed
    outside = (each for registry, _, each in listed if not paths.is_within(registry.path, plugin))
    return any(each.holds == "plugin" and plugin in each.candidates for each in outside)


def is_offered(repository: BaseRepository, entry: str, shelf: str | None = None) -> bool:
    """Whether a skill lies where a host looks, or a manifest lists it. A plugin on the same shelf does not count."""
    plugin, places = repository.plugin_of(entry), hosts_for(repository.settings).places(repository)
    is_in_plugin = plugin is not None and paths.is_within(entry, paths.join(plugin, "skills"))
    return (
        (is_in_plugin and not (shelf and paths.is_within(plugin or "", shelf)))
        or len(places.routes(entry)) > len(set(places.routes("")))  # A symlink to the root singles out no skill.
        or places.is_installed(repository.agent_skill(entry))
        or repository.derived(RegistryMemberships).is_listed(entry)
    )


def is_stray_page(repository: BaseRepository, path: str) -> bool:
    """A SKILL.md with no keys, away from where hosts look and from all real skills, of which some are on offer."""
    if repository.role(path) is not Role.SKILL or repository.fact(HEADER, path).root.pairs:
        return False
    if "/" not in path or "/skills/" in f"/{path}" or is_offered(repository, path):
        return False
    if "description:" in repository.source(path).text:  # The frontmatter may only be damaged.
        return False
    real = [each for each in repository.skill_paths if repository.fact(HEADER, each).root.pairs]
    homes = {paths.parent(paths.parent(each)) for each in real}
    return paths.parent(paths.parent(path)) not in homes and any(
        project_of(each) is None and is_offered(repository, each) for each in real
    )
