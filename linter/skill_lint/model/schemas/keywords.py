"""The vocabulary of JSON Schema: its drafts, its keywords, and where one schema holds others."""

from collections.abc import Iterator

from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import pattern

DRAFTS = {
    "draft-03": "http://json-schema.org/draft-03/schema#",
    "draft-04": "http://json-schema.org/draft-04/schema#",
    "draft-06": "http://json-schema.org/draft-06/schema#",
    "draft-07": "http://json-schema.org/draft-07/schema#",
    "2019-09": "https://json-schema.org/draft/2019-09/schema",
    "2020-12": "https://json-schema.org/draft/2020-12/schema",
}
TYPES = frozenset(("array", "boolean", "integer", "null", "number", "object", "string"))
REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
HOLD_NAMED_SCHEMAS = frozenset(
    ("properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies")
)
HOLD_SCHEMAS = frozenset(
    {"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "items", "prefixItems", "additionalItems", "contains"}
    | {"unevaluatedItems", "additionalProperties", "unevaluatedProperties", "propertyNames", "contentSchema"}
)
KEYWORDS = frozenset(
    {*HOLD_NAMED_SCHEMAS, *HOLD_SCHEMAS, *REFERENCES}
    | {"$schema", "$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary", "$comment"}
    | {"title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly"}
    | {"type", "enum", "const", "format", "pattern", "minLength", "maxLength", "contentEncoding", "contentMediaType"}
    | {"multipleOf", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"}
    | {"minItems", "maxItems", "uniqueItems", "minContains", "maxContains"}
    | {"required", "dependentRequired", "minProperties", "maxProperties"}
)
META_SCHEMA_HOST = pattern(r"https?://(?:www\.)?json-schema\.org/")
_DRAFT = pattern(r"https?://json-schema\.org/(?:(draft-0[3467])|draft/(2019-09|2020-12))/schema#?")


def named_draft(uri: str) -> str | None:
    found = _DRAFT.fullmatch(uri)
    return found[1] or found[2] if found else None


def likely_draft(root: Node) -> str:
    """The draft of a schema that names none: the newest, unless it uses older syntax."""
    draft, pending = "2020-12", [root]
    while pending:
        node = pending.pop()
        pending += inner_schemas(node)
        for key, value in node.pairs:
            if key.raw in ("exclusiveMinimum", "exclusiveMaximum") and value.kind == "boolean":
                return "draft-04"
            is_anchor = key.raw == "$id" and value.raw.startswith("#")
            if is_anchor or key.raw == "dependencies" or (key.raw == "items" and value.kind == "list"):
                draft = "draft-07"
    return draft


def inner_schemas(node: Node) -> Iterator[Node]:
    """The schemas directly inside a schema, less `true` and `false`."""
    for key, value in node.pairs:
        if key.raw in HOLD_NAMED_SCHEMAS:
            yield from (inner for _, inner in value.pairs if inner.kind == "map")
        elif key.raw in HOLD_SCHEMAS:
            yield from (inner for inner in value.items or (value,) if inner.kind == "map")


def is_field_list(node: Node) -> bool:
    """Whether an inline map names fields, as `{query: string}` does, rather than being a schema."""
    keys = {key.raw for key, _ in node.pairs}
    is_structured = not keys.isdisjoint(("$schema", "$ref", "properties", "allOf", "anyOf", "oneOf"))
    has_other_keys = not keys <= KEYWORDS or (node.text("items") is not None and "type" not in keys)
    return has_other_keys and not is_structured and node.text("type") not in TYPES


def looks_like_schema(node: Node) -> bool:
    """Whether a value that nothing declares to be a schema can hardly be anything else."""
    if META_SCHEMA_HOST.match(node.text("$schema") or ""):
        return True
    keys = {key.raw for key, _ in node.pairs}
    kind, properties = node.text("type"), node.get("properties")
    if properties and properties.kind == "map":
        described = [value for _, value in properties.pairs if value.text("type") in TYPES or value.text("$ref")]
        return kind == "object" or bool(described)
    if kind == "object" and (required := node.get("required")) and required.kind == "list":
        return True
    return keys <= KEYWORDS and (kind in TYPES or not keys.isdisjoint(("$ref", "allOf", "anyOf", "oneOf", "$defs")))
