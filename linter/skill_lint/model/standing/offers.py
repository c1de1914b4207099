"""Which skills and plugins a host or a manifest offers to users."""

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.facts import HEADER
from skill_lint.model.folders import is_template_skill, project_of
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.model.membership import RegistryMemberships
from skill_lint.model.roles import Role
from skill_lint.text import paths
from skill_lint.text.patterns import pattern

_NAME_SLOT = pattern(r"(?m)^name: [\"']?[<{\[]")


def is_sold(repository: BaseRepository, plugin: str, beyond: str | None = None) -> bool:
    """Whether a registry outside a plugin, and outside any folder `beyond`, lists it or a part of it."""
    listed = repository.derived(RegistryMemberships).listed
    outside = (each for registry, _, each in listed if not paths.is_within(registry.path, beyond or plugin))
    return any(paths.is_within(place, plugin) for each in outside for place in each.candidates)


def is_offered(repository: BaseRepository, entry: str, shelf: str | None = None) -> bool:
    """Whether a skill lies where a host looks, or a manifest lists it. A plugin on the same shelf does not count."""
    plugin, places = repository.plugin_of(entry), hosts_for(repository.settings).places(repository)
    is_in_plugin = plugin is not None and paths.is_within(entry, paths.join(plugin, "skills"))
    is_shelved = bool(shelf and paths.is_within(plugin or "", shelf))
    return (
        (not is_shelved and (is_in_plugin or repository.derived(RegistryMemberships).is_listed(entry)))
        or len(places.routes(entry)) > len(set(places.routes("")))  # A symlink to the root singles out no skill.
        or places.is_installed(repository.agent_skill(entry))
    )


def is_scaffold(repository: BaseRepository, path: str) -> bool:
    """A blank skill that only its own blank plugin offers, if any does."""
    if repository.role(path) is not Role.SKILL or not is_template_skill(path):
        return False
    home = paths.parent(paths.parent(path))
    if paths.name(home) != "skills":
        return not is_offered(repository, path)
    return is_template_skill(f"{paths.parent(home)}/SKILL.md") and not is_sold(repository, paths.parent(home))


def has_slot_for_name(repository: BaseRepository, path: str) -> bool:
    return _NAME_SLOT.search(repository.source(path).text) is not None


def carrier_of(repository: BaseRepository, path: str) -> str | None:
    """The skill that holds this file in a whole project or plugin of its own, as a blank or a copy."""
    skills, plugin = repository.layout.skill_folders, repository.plugin_of(path)
    # Outside `skills/`, a folder with a SKILL.md may be a package with working projects of its own.
    outers = (each for each in paths.ancestors(path) if each in skills and paths.name(paths.parent(each)) == "skills")
    for outer in outers:
        # A host's folder at the skill's top is for working on the skill.
        if project_of(paths.relative(path, outer)):
            return outer
        if plugin and plugin != outer and paths.is_within(plugin, outer) and not is_sold(repository, plugin, outer):
            return outer
    return None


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
