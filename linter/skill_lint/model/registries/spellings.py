"""The many spellings of a skill's fields, in registries and in frontmatter."""

from collections.abc import Mapping

from skill_lint.model.located import Located
from skill_lint.syntax.nodes import Node

DEPENDENCY_KEYS = ("dependencies", "depends", "depends_on", "requires", "metadata.dependencies")
SCHEMA_KEYS = frozenset(("input_schema", "inputs_schema", "output_schema", "outputs_schema", "envelope"))
# The first spelling present wins. Any other key keeps its own name.
_SPELLINGS = {
    "id": ("skill_id", "name"),
    "file": ("path", "file", "metadata.sub_skill_md"),
    "kind": ("kind", "type", "category"),
    "dependencies": DEPENDENCY_KEYS,
    "fallback": ("fallback_skill",),
    "gates": ("gates", "quality_gates"),
    "input_schema": ("input_schema", "inputs_schema"),
    "output_schema": ("output_schema", "outputs_schema"),
    "tools": ("tools", "tools_required"),
    "version": ("version", "metadata.version"),
}
_ORCHESTRATOR_KINDS = ("harness", "main", "orchestrator")


def canonical_fields(path: str, node: Node) -> dict[str, Located]:
    """The fields of a map, under their own names and their canonical ones."""
    written = {key.raw: Located(path, value) for key, value in node.pairs}
    if "metadata" in written:
        written |= {f"metadata.{key.raw}": Located(path, value) for key, value in written["metadata"].node.pairs}
    fields = dict(written)
    for name, spellings in _SPELLINGS.items():
        for spelling in spellings:
            if spelling in written:
                fields[name] = written[spelling]
                break
    return fields


def text_of(fields: Mapping[str, Located], name: str) -> str:
    """A scalar field as it was written, or an empty string."""
    field = fields.get(name)
    return field.node.raw.strip() if field and field.node.kind != "null" else ""


def number_of(fields: Mapping[str, Located], name: str) -> float | None:
    field = fields.get(name)
    return field.node.value if field and field.node.kind == "number" else None


def orchestrates(fields: Mapping[str, Located]) -> bool:
    """A router may share step 0 with the orchestrator, so the step counts only where no kind is given."""
    if "kind" not in fields:
        return number_of(fields, "step") == 0
    return any(text_of(fields, key) in _ORCHESTRATOR_KINDS for key in _SPELLINGS["kind"])


def loosely(name: str) -> str:
    """Registries write `sub-core-analysis` as `core_analysis` too."""
    return name.lower().replace("_", "-").removeprefix("sub-")
