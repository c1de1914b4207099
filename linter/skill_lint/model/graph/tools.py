"""The tools that a harness declares for itself."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from skill_lint.model.located import Located
from skill_lint.model.registries.spellings import canonical_fields
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.workspace.workspace import Workspace

_CATALOGUES = ("config/tools.yaml", "config/tools.yml", "config/tools.json", "assets/tool_definitions.json")
_SCHEMA_FOLDER = "tools/schemas"
_LIST_KEYS = ("tools", "toolSchemas")
_SIDES = {"input": "input_schema", "output": "output_schema"}
_OTHER_SPELLINGS = {
    "input_schema": ("inputSchema", "parameters", "input"),
    "output_schema": ("outputSchema", "returns", "output"),
}


class Tool(NamedTuple):
    """As for a skill, `input_schema` and `output_schema` in `fields` hold a schema, a path or a stem."""

    name: str
    place: Located
    fields: Mapping[str, Located]


class Tools(NamedTuple):
    """`files` holds every file that declares tools, `catalogues` those that are no schemas.

    Unless `is_complete`, one of them could not be read.
    """

    by_name: Mapping[str, Tool]
    files: tuple[str, ...]
    catalogues: tuple[str, ...]
    is_complete: bool


def read_tools(workspace: Workspace, folder: str) -> Tools:
    listing = workspace.listing
    catalogues = [path for name in _CATALOGUES if listing.is_file(path := paths.join(folder, name))]
    schemas = sorted(path for path in listing.files_below(paths.join(folder, _SCHEMA_FOLDER)) if path.endswith(".json"))
    tools: dict[str, Tool] = {}
    for path in (*catalogues, *schemas):
        if root := workspace.data(path).root:
            group = next(filter(None, map(root.get, _LIST_KEYS)), root if path in catalogues else None)
            for tool in _listed(path, group) if group else [_from_file(path, root)]:
                earlier = tools.get(tool.name, tool)
                tools[tool.name] = earlier._replace(fields={**tool.fields, **earlier.fields})
    files = (*catalogues, *schemas)
    return Tools(tools, files, tuple(catalogues), all(workspace.data(path).root for path in files))


def _listed(path: str, group: Node) -> Iterator[Tool]:
    for key, node in group.pairs:
        yield Tool(node.text("name") or key.raw, Located(path, key), _fields(path, node))
    for node in group.items:
        name = node if node.string else node.get("name") or node.get("id") or node.at(("function", "name"))
        if name and name.string:
            yield Tool(name.string, Located(path, name), _fields(path, node.get("function") or node))


def _from_file(path: str, root: Node) -> Tool:
    """A definition, or a bare schema such as `lookup.schema.json` or `lookup.output.schema.json`."""
    name, side = paths.stem(path).removesuffix(".schema"), "input_schema"
    for suffix, field in _SIDES.items():
        if name.endswith((f".{suffix}", f"_{suffix}", f"-{suffix}")):
            name, side = name[: -len(suffix) - 1], field
    fields = _fields(path, root)
    if not any(field in fields for field in _SIDES.values()):
        fields = {side: Located(path, root)}
    return Tool(root.text("name") or name, Located(path, root), fields)


def _fields(path: str, node: Node) -> dict[str, Located]:
    fields = canonical_fields(path, node)
    for name, spellings in _OTHER_SPELLINGS.items():
        for spelling in spellings:
            if spelling in fields and fields[spelling].node.kind == "map":
                fields.setdefault(name, fields[spelling])
    return fields
