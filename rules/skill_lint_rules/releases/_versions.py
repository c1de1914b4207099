"""The versions that a plugin is published under."""

from skill_lint.api import Located, Repository


def manifest_versions(repository: Repository) -> dict[str, dict[str, Located]]:
    """By plugin folder, the `version` in each host's manifest."""
    found: dict[str, dict[str, Located]] = {}
    for registry in repository.registries:
        version = registry.entries[0].fields.get("version") if registry.kind == "plugin" and registry.entries else None
        if version and version.node.kind in ("string", "number") and version.node.raw:
            found.setdefault(registry.base, {})[registry.family] = version
    return found
