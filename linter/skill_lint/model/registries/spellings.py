"""The many spellings of a skill's fields, in registries and in frontmatter."""

from skill_lint.model.located import Located
from skill_lint.parsing.nodes import Node

# The first spelling present wins. Any other key keeps its own name.
_SPELLINGS = {
    "id": ("skill_id", "name"),
    "file": ("path", "file", "metadata.sub_skill_md"),
    "kind": ("kind", "type", "category"),
    "dependencies": ("dependencies", "depends", "depends_on", "requires", "metadata.dependencies"),
    "fallback": ("fallback_skill",),
    "gates": ("gates", "quality_gates"),
    "input_schema": ("input_schema", "inputs_schema"),
    "output_schema": ("output_schema", "outputs_schema"),
    "tools": ("tools", "tools_required"),
    "version": ("version", "metadata.version"),
}
ORCHESTRATOR_KINDS = ("harness", "main", "orchestrator")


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
