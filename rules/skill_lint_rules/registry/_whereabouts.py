"""What became of the paths that registries name in vain."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from skill_lint.api import Listed, Registry, Repository
from skill_lint.toolkit import NearNames, RegistryMemberships, paths
from skill_lint_rules._moves import moved, namesakes, renamed, respelt
from skill_lint_rules.registry._paths import listed_paths

_RENAME_CUTOFF = 0.7


class Whereabouts(NamedTuple):
    """Without `is_certain`, the path only looks like the missing one, and is a hint."""

    path: str
    is_certain: bool


def whereabouts(repository: Repository) -> dict[int, Whereabouts]:
    """By the `id` of each listed path that is missing. One with no entry here is nowhere in the repository."""
    members = repository.derived(RegistryMemberships)
    missing = [each for each in members.listed if members.target(each[2]) is None]
    named = {id(entry): skill.path for _, entry, skill in members.described} if missing else {}
    found = {}
    for registry, entry, listed in missing:
        skill = named.get(id(entry)) if listed.holds == "skill-file" else None
        if skill and not listed.candidates[0].endswith(".md"):
            skill = skill.removesuffix("/SKILL.md")
        if path := skill or _same(repository, registry, listed):
            found[id(listed)] = Whereabouts(path, True)
        elif path := _alike(repository, registry, listed):
            found[id(listed)] = Whereabouts(path, False)
    return found


def _same(repository: Repository, registry: Registry, listed: Listed) -> str | None:
    """What is listed already belongs to another entry, unless the two spell it alike."""
    missing, taken = listed.candidates[0], repository.derived(listed_paths)
    if spelt := next(filter(None, (respelt(repository, path) for path in listed.candidates)), None):
        return spelt
    found = renamed(repository, missing)
    if found is None and listed.holds in ("skills", "plugin"):
        known = {*repository.layout.skill_folders, *(repository.layout.plugins if listed.holds == "plugin" else ())}
        folders = [each for each in repository.listing.folders_named(paths.name(missing)) if each in known]
        # A plugin and the skill inside it often share a name.
        outermost = [each for each in folders if each not in taken and paths.enclosing(each, folders) is None]
        found = outermost[0] if len(outermost) == 1 else None
    elif found is None and "." in paths.name(missing):
        found = moved(repository, missing, registry.path, listed.written.node.raw)
    return found if found and found.removesuffix("/SKILL.md") not in taken else None


def _alike(repository: Repository, registry: Registry, listed: Listed) -> str | None:
    elsewhere = namesakes(repository, listed.candidates[0], registry.path)
    return elsewhere[0] if elsewhere else similar_path(repository, listed.candidates, is_unlisted=True)


def similar_path(repository: Repository, candidates: Sequence[str], *, is_unlisted: bool = False) -> str | None:
    """An existing path that is spelt otherwise, or a near match in the same folder."""
    if spelt := next(filter(None, (respelt(repository, path) for path in candidates)), None):
        return spelt
    for path in candidates:
        whole = path.removesuffix("/SKILL.md")
        folder, stem = paths.parent(whole), paths.stem(whole)
        if match := repository.derived(_near_names)(folder, is_unlisted).nearest(stem, _RENAME_CUTOFF):
            found = paths.join(folder, match) + path.removeprefix(paths.join(folder, stem))
            if repository.listing.status(found) != "missing":
                return found
    return None


def _near_names(repository: Repository) -> Callable[[str, bool], NearNames]:
    @cache
    def names(folder: str, is_unlisted: bool) -> NearNames:
        taken = repository.derived(listed_paths) if is_unlisted else ()
        return NearNames(paths.stem(path) for path in repository.listing.children(folder) if path not in taken)

    return names
