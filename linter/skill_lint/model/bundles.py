"""The sets of skills that are installed together."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from skill_lint.model.hosts import hosts_for
from skill_lint.model.located import Located
from skill_lint.model.registries.types import Entry, Registry
from skill_lint.model.roles import Role
from skill_lint.model.skills import Skill
from skill_lint.text import paths

if TYPE_CHECKING:
    from skill_lint.model.repository import Repository


class Bundle(NamedTuple):
    """A `folder` is one that a host reads. From a `collection`, users may install each skill by itself.

    `components` are a plugin's commands and subagents, and `place` is where it is declared.
    """

    kind: Literal["plugin", "harness", "folder", "collection"]
    name: str
    folder: str
    skills: tuple[Skill, ...]
    components: tuple[str, ...] = ()
    place: Located | None = None


def find_bundles(repository: "Repository") -> list[Bundle]:
    """Every skill is in one, or in several where plugins share it. Ask through `repository.derived`."""
    bundles = list(_plugins(repository))
    for harness in repository.harnesses:
        name = harness.orchestrator.name if harness.orchestrator else paths.name(harness.folder)
        bundles.append(Bundle("harness", name or repository.root.name, harness.folder, harness.skills))
    taken = {skill.path for bundle in bundles for skill in bundle.skills}
    hosts = hosts_for(repository.settings).all.values()
    markers = sorted({f"/{folder.strip('/')}/" for host in hosts for folder in host.folders})
    folders: dict[tuple[str, bool], list[Skill]] = {}
    for skill in repository.skills:
        if skill.path not in taken:
            folders.setdefault(_home(repository, skill, markers), []).append(skill)
    for (folder, is_read), skills in folders.items():
        bundles.append(Bundle("folder" if is_read else "collection", folder or ".", folder, tuple(skills)))
    return bundles


def _home(repository: "Repository", skill: Skill, markers: list[str]) -> tuple[str, bool]:
    """The skill's folder of neighbours, and whether a host reads it."""
    scope = f"/{skill.scope}/"
    marker = next((marker for marker in markers if marker in scope), None)
    if marker is None or paths.enclosing(skill.folder, repository.layout.skill_folders) is not None:
        return skill.scope, False
    return (scope.rpartition(marker)[0] + marker).strip("/"), True


def _plugins(repository: "Repository") -> Iterator[Bundle]:
    if not repository.layout.plugins:
        return
    below: dict[str, list[Skill]] = {}  # by a skill's folder, and by its scope
    for skill in repository.skills:
        for folder in {skill.folder, skill.scope} if skill.role is Role.SKILL else ():
            below.setdefault(folder, []).append(skill)
    components: dict[str | None, list[str]] = {}
    for path, role in repository.layout.roles.items():
        if role in (Role.COMMAND, Role.SUBAGENT) and "/.claude/" not in f"/{path}":
            components.setdefault(repository.plugin_of(path), []).append(path)
    for folder, entry, places in _plugin_places(repository):
        skills = {skill.path: skill for place in places for skill in below.get(repository.listing.resolve(place), ())}
        if skills or folder in components:
            place = entry.fields.get("id", entry.place)
            name = entry.name or paths.name(folder) or repository.root.name
            yield Bundle("plugin", name, folder, tuple(skills.values()), tuple(components.get(folder, ())), place)


def _plugin_places(repository: "Repository") -> Iterator[tuple[str, Entry, list[str]]]:
    """Each plugin's folder, its declaration, and the folders that hold its skills."""
    whole: dict[str, list[Entry]] = {}
    divided: set[str] = set()
    for registry in sorted(repository.registries, key=lambda registry: registry.kind != "plugin"):
        for entry in registry.entries:
            folder = _plugin_folder(repository, registry, entry)
            if folder is None:
                continue
            # Entries whose source is the marketplace's own folder each list their complete set.
            if registry.kind == "marketplace" and folder == registry.base and (own := _skill_folders(entry)):
                divided.add(folder)
                yield folder, entry, own
            else:
                whole.setdefault(folder, []).append(entry)
    for folder, entries in whole.items():
        if folder not in divided:
            listed = (place for entry in entries for place in _skill_folders(entry))
            yield folder, entries[0], [paths.join(folder, "skills"), *listed]


def _plugin_folder(repository: "Repository", registry: Registry, entry: Entry) -> str | None:
    if registry.kind == "plugin":
        return registry.base
    sources = (repository.listing.resolve(each.candidates[0]) for each in entry.listed if each.holds == "plugin")
    return next((source for source in sources if source in repository.layout.plugins), None)


def _skill_folders(entry: Entry) -> list[str]:
    return [listed.candidates[0] for listed in entry.listed if listed.holds == "skills"]
