"""The skills of a Claude Code plugin that loads none."""

from skill_lint.api import Repository, Role
from skill_lint.toolkit import RegistryMemberships, folders, paths


def stray_skills(repository: Repository) -> dict[str, str]:
    """Each with its plugin. Use `repository.derived`."""
    layout, empty = repository.layout, _plugins_without_skills(repository)
    found = {
        path: plugin
        for path in (layout.skill_folders.values() if empty else ())
        if (plugin := repository.plugin_of(path)) in empty and not _is_meant_to_stay_out(repository, path, plugin)
    }
    # A command or a subagent may read a skill as a file.
    readers = (path for path, role in layout.roles.items() if found and role in (Role.COMMAND, Role.SUBAGENT))
    reading = {repository.plugin_of(path) for path in readers if "SKILL.md" in repository.source(path).text}
    return {path: plugin for path, plugin in found.items() if plugin not in reading}


def _plugins_without_skills(repository: Repository) -> set[str]:
    layout = repository.layout
    listing_some = {
        repository.listing.resolve(entry.source.candidates[0]) if entry.source else registry.base
        for registry in repository.registries
        for entry in registry.entries
        if registry.family == "claude" and "skills" in entry.fields
    }
    plugins = set(filter(layout.is_claude_plugin, layout.plugins)) - listing_some
    return {plugin for plugin in plugins if plugin not in layout.skill_folders and not _has_shelf(repository, plugin)}


def _has_shelf(repository: Repository, plugin: str) -> bool:
    listing, shelf = repository.listing, paths.join(plugin, "skills")
    return shelf in listing.symlinks or any(paths.name(each) != ".gitkeep" for each in listing.children(shelf))


def _is_meant_to_stay_out(repository: Repository, path: str, plugin: str) -> bool:
    """It is deep, hidden, a sample or put away, or another host's manifest lists it."""
    folder = paths.parent(path)
    parts = paths.relative(folder, plugin).split("/")
    return (
        len(parts) > 2
        or any(part.startswith(".") for part in parts)
        or folders.is_among_samples(folder)
        or repository.layout.is_put_away(folder)
        or repository.derived(RegistryMemberships).is_listed(path)
    )
