"""The skills of a Claude Code plugin that loads none."""

from skill_lint.api import Repository, Role
from skill_lint.toolkit import SAMPLES, TESTS, RegistryMemberships, paths


def stray_skills(repository: Repository) -> dict[str, str]:
    """Each with its plugin. Use `repository.derived`."""
    layout, listing = repository.layout, repository.listing
    listing_some = {
        listing.resolve(entry.source.candidates[0]) if entry.source else registry.base
        for registry in repository.registries
        for entry in registry.entries
        if registry.family == "claude" and "skills" in entry.fields
    }
    found = {}
    for folder, path in layout.skill_folders.items():
        plugin = repository.plugin_of(path)
        if plugin is None or plugin in listing_some or not layout.is_claude_plugin(plugin):
            continue
        parts = paths.relative(folder, plugin).split("/")
        has_own = plugin in layout.skill_folders or _has_shelf(repository, plugin)
        is_aside = len(parts) > 2 or any(part.startswith(".") for part in parts)
        is_sample = not set(folder.split("/")).isdisjoint((*SAMPLES, *TESTS))
        is_for_another_host = repository.derived(RegistryMemberships).is_listed(path)
        if not (has_own or is_aside or is_sample or is_for_another_host or layout.is_put_away(folder)):
            found[path] = plugin
    # A command or a subagent may read a skill as a file.
    readers = (path for path, role in layout.roles.items() if found and role in (Role.COMMAND, Role.SUBAGENT))
    reading = {repository.plugin_of(path) for path in readers if "SKILL.md" in repository.source(path).text}
    return {path: plugin for path, plugin in found.items() if plugin not in reading}


def _has_shelf(repository: Repository, plugin: str) -> bool:
    listing, shelf = repository.listing, paths.join(plugin, "skills")
    return shelf in listing.symlinks or any(paths.name(each) != ".gitkeep" for each in listing.children(shelf))
