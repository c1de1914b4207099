"""Walk the entries of registries."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.api import Edit, Entry, Fix, Listed, Located, Registry, Repository, quoted, safe_fix, unsafe_fix
from skill_lint.toolkit import RegistryMemberships, Splice, splices
from skill_lint_rules._data_edits import replacement

# The families of manifest that a host tries, in its order.
READ_BY = {"claude": ("claude",), "codex": ("agent", "codex", "claude", "cursor")}


class Pair(NamedTuple):
    """A field of an entry, and the same field where the skill or plugin itself states it."""

    registry: Registry
    entry: Entry
    copy: Located
    original: Located


def harness_entries(repository: Repository) -> Iterator[tuple[Registry, Entry]]:
    return ((r, entry) for r in repository.registries if r.kind == "harness" for entry in r.entries)


def place_of(entry: Entry) -> Located:
    return entry.fields.get("id", entry.place)


def optional_fix(title: str, splice: Splice | None) -> Fix | None:
    return unsafe_fix(title, Edit(*splice)) if splice else None


def rewriting(repository: Repository, written: Located, new: str, *, is_safe: bool = False) -> Fix | None:
    edit = replacement(repository.source(written.path), written.node, new)
    return (safe_fix if is_safe else unsafe_fix)(f"Write {quoted(new, 160)}", edit) if edit else None


def manifests(repository: Repository) -> dict[str, dict[str, Registry]]:
    """The manifests of each plugin folder, by family."""
    found: dict[str, dict[str, Registry]] = {}
    for registry in repository.registries:
        if registry.kind == "plugin":
            found.setdefault(registry.base, {})[registry.family] = registry
    return found


def manifest_for(repository: Repository, market: Registry, entry: Entry) -> Entry | None:
    """What the host of this marketplace reads in the entry's folder."""
    folder = repository.listing.resolve(entry.source.candidates[0]) if entry.source else None
    own = repository.derived(manifests).get(folder, {}) if folder is not None else {}
    found = next(filter(None, map(own.get, READ_BY.get(market.family, (market.family, "agent")))), None)
    return found.entries[0] if found and found.entries else None


def drifted(repository: Repository, key: str) -> Iterator[Pair]:
    """Where both sides state a field, and differ by more than white space."""
    for pair in _pairs(repository, key):
        copy, original = pair.copy.node.raw.split(), pair.original.node.raw.split()
        if copy and original and copy != original and "null" not in (pair.copy.node.kind, pair.original.node.kind):
            yield pair


def _pairs(repository: Repository, key: str) -> Iterator[Pair]:
    for registry, entry, skill in repository.derived(RegistryMemberships).described:
        own = skill.frontmatter.get(key) or skill.frontmatter.at(("metadata", key))
        if own and key in entry.fields:
            yield Pair(registry, entry, entry.fields[key], Located(skill.path, own))
    for market in (registry for registry in repository.registries if registry.kind == "marketplace"):
        for entry in market.entries:
            manifest = manifest_for(repository, market, entry) if key in entry.fields else None
            if manifest and key in manifest.fields:
                yield Pair(market, entry, entry.fields[key], manifest.fields[key])


def declared(repository: Repository, key: str) -> Iterator[tuple[str, Located]]:
    """Each value of a field, in a registry or a harness's frontmatter, with the folder that its paths start at."""
    for registry, entry in harness_entries(repository):
        if key in entry.fields:
            yield registry.base, entry.fields[key]
    for harness in repository.harnesses:
        for member in harness.members:
            if member.skill and key in member.fields and member.fields[key].path == member.skill.path:
                yield harness.folder, member.fields[key]


def drop_path(repository: Repository, registry: Registry, listed: Listed) -> Fix | None:
    """Take a path out of a manifest, with its key if it is the only one."""
    root, node = registry.root, listed.written.node
    for index, (_, value) in enumerate(root.pairs if root else ()):
        if root and (value is node or any(item is node for item in value.items)):
            place = (value, value.items.index(node)) if len(value.items) > 1 else (root, index)
            splice = splices.removal(repository.source(registry.path), *place)
            return safe_fix("Remove the entry", Edit(*splice)) if splice else None
    return None
