"""The versions that a plugin is published under."""

from skill_lint.api import Located, Node, Repository, Span, pattern
from skill_lint.toolkit import paths

_ALONE = pattern(r"v?([0-9]++\.[0-9]++\.[0-9]++)\s*+")


def manifest_versions(repository: Repository) -> dict[str, dict[str, Located]]:
    """By plugin folder, the `version` in each host's manifest."""
    found: dict[str, dict[str, Located]] = {}
    for registry in repository.registries:
        version = registry.entries[0].fields.get("version") if registry.kind == "plugin" and registry.entries else None
        if version and version.node.kind in ("string", "number") and version.node.raw:
            found.setdefault(registry.base, {})[registry.family] = version
    return found


def stated_in_file(repository: Repository, folder: str) -> list[Located]:
    """A file that holds nothing but the version of its folder."""
    files = filter(repository.listing.is_file, (paths.join(folder, name) for name in ("VERSION", "version.txt")))
    found = ((path, _ALONE.fullmatch(repository.source(path).text)) for path in files)
    return [Located(path, Node("string", each[1], Span(*each.span(1)), raw=each[1])) for path, each in found if each]
