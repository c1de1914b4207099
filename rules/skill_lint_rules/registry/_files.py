"""Which data files the registry rules read, and what they are held to."""

import skill_lint_schemas
from skill_lint.api import Node, Repository

_SCHEMAS = {
    **{shape: shape for shape in ("harness-registry", "skill-definition", "skills-index", "skills-index-0.1")},
    **{shape: shape for shape in ("claude-plugin", "claude-marketplace", "codex-plugin", "codex-marketplace")},
    **{f"{family}-{kind}": f"other-{kind}" for family in ("cursor", "copilot") for kind in ("plugin", "marketplace")},
    "agent-plugin": "agent-plugin",
    "gemini-plugin": "gemini-extension",
}
CATALOGUE = "catalogue"


def shaped_files(repository: Repository) -> dict[str, str]:
    """The registries that have a schema, tagged with its name. One that lists no harness is a mere catalogue."""
    return {
        registry.path: _SCHEMAS[registry.shape]
        + (f" {CATALOGUE}" if registry.kind == "harness" and registry.base not in repository.layout.harnesses else "")
        for registry in repository.registries
        if registry.shape in _SCHEMAS and registry.root
    }


def keyed_maps(root: Node, shape: str) -> list[tuple[Node, list[str]]]:
    """The top level and each entry, with the keys that the schema knows there."""
    definition = skill_lint_schemas.load("skill-definition.schema.json")["$defs"]["fields"]["properties"]
    if shape == "skill-definition":
        return [(root, list(definition))]
    top = skill_lint_schemas.load(f"{shape}.schema.json")["properties"]
    maps = [(root, list(top))] if shape != "harness-registry" else []
    key = "plugins" if "plugins" in top else "skills"
    if key in top and (entries := root.get(key)) and not shape.endswith("plugin"):
        items = top[key]["items"]
        known = [*items.get("properties", definition)]
        if shape == "claude-marketplace":
            known += skill_lint_schemas.load(items["$ref"])["properties"]
        maps += [(entry, known) for entry in entries.items or [value for _, value in entries.pairs]]
    return maps
