"""Which files of a skill or a harness hold schemas, and where in a file the schemas are.

A file's tag is `schema` if it is known to be one, `bundle` if it may hold any number, `maybe` if only
its name suggests one, or `inline:` and the offsets of the schemas in a registry or in frontmatter.
"""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.folders import SCHEMA_HOMES, TESTS
from skill_lint.model.schemas.keywords import KEYWORDS, META_SCHEMA_HOST, looks_like_schema
from skill_lint.model.schemas.references import RefResolver
from skill_lint.model.schemas.schema import Schema
from skill_lint.syntax.data import DATA_SUFFIXES, DataFile
from skill_lint.syntax.frontmatter import parse_frontmatter
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.text.patterns import pattern

INLINE = "inline:"
_DECLARATION = pattern(r"""(?m)(?:^[ \t]{0,8}|[{,]\s{0,80})["']?\$schema["']?\s{0,8}:\s{0,8}["']?([^"'\s,]{1,300})""")
_SCHEMA_NAME = pattern(r"(?i)(?:.*[._-])?schemas?\.\w+")
_SCHEMA_KEY = pattern(r"(?i)(?:.*[_-])?(?:inputs?|outputs?|parameters|(?:inputs?|outputs?)?schema)")


class SchemaFiles(NamedTuple):
    """`tags` holds the schema files; `instances` the other data files that name a `$schema`."""

    tags: dict[str, str]
    instances: dict[str, str]


def survey(repository: BaseRepository) -> SchemaFiles:
    """Decided from names and a glance at the text. Nothing is parsed."""
    found, layout = SchemaFiles({}, {}), repository.layout
    registries = {registry.path for registry in repository.registries}
    for path in repository.listing.ending(*DATA_SUFFIXES):
        folder = repository.folder_of(path)
        if folder is None or path in registries:
            continue
        *steps, name = path[len(folder) :].lstrip("/").split("/")
        in_harness = folder in layout.harnesses
        # A skill that is a whole repository shares its folder with the project's own data.
        if steps and steps[0] not in SCHEMA_HOMES and (in_harness or repository.is_repository_top(folder)):
            continue
        text = repository.source(path).text
        declared = _DECLARATION.search(text) if "$schema" in text else None
        if declared and not META_SCHEMA_HOST.match(declared[1]):
            found.instances[path] = declared[1]
        elif set(steps).isdisjoint(TESTS):
            if in_harness and "schemas" in steps:
                found.tags[path] = "schema" if paths.stem(name).endswith(".schema") else "bundle"
            elif declared or _SCHEMA_NAME.fullmatch(name) or "schemas" in steps:
                found.tags[path] = "maybe"
    return found


def schemas_in(data: DataFile, tag: str) -> list[Schema]:
    """The schemas of one file taken alone: a `$ref` to another file leads nowhere."""
    root = data.root
    if data.path.lower().endswith(".md"):
        frontmatter = parse_frontmatter(data.source, is_expected=True)
        root = frontmatter.root if frontmatter else None
    found: list[Schema] = []
    if root:
        found += roots_in(Schema(data.path, root, RefResolver(lambda: found).resolve), tag)
    return found


def roots_in(file: Schema, tag: str) -> list[Schema]:
    root = file.node
    if tag.startswith(INLINE):
        starts = set(map(int, tag.removeprefix(INLINE).split(",")))
        nodes = {node.span: node for node in root.walk() if node.kind == "map" and node.span.start in starts}
        return [Schema(file.path, node, file.resolve, file) for node in nodes.values()]
    declared = root.text("$schema")
    if declared and not META_SCHEMA_HOST.match(declared):
        return []
    # A tool's definition has a `type` too, and keeps its schemas further down.
    kind = root.text("type")
    is_schema = looks_like_schema(root) or kind == "object" or (tag == "schema" and kind != "function")
    is_schema = is_schema or (bool(root.pairs) and all(key.raw in KEYWORDS for key, _ in root.pairs))
    if tag == "maybe" and not is_schema:
        return []
    bundled = _bundled(root, is_schema=is_schema)
    return [file] * is_schema + [Schema(file.path, node, file.resolve, file) for node in bundled]


def _bundled(root: Node, *, is_schema: bool) -> Iterator[Node]:
    """The schemas that sit under plain keys."""
    skipped = (*KEYWORDS, "example") if is_schema else ("example", "examples")
    pending = [(key.raw, value) for key, value in root.pairs if key.raw not in skipped and key.raw[:2] != "x-"]
    pending = (pending + [("", item) for item in root.items])[::-1]
    while pending:
        name, node = pending.pop()
        kind = node.text("type") if _SCHEMA_KEY.fullmatch(name) else None
        is_named = kind == "object" or (kind and all(key.raw in KEYWORDS for key, _ in node.pairs))
        required = node.get("required")
        if required and required.kind == "boolean" and not node.get("properties"):
            continue  # A parameter, described in the style of OpenAPI.
        if is_named or looks_like_schema(node):
            yield node
        elif name not in ("example", "examples"):
            pending += reversed([(key.raw, value) for key, value in node.pairs] or [("", item) for item in node.items])
