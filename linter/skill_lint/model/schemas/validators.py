"""Hand a schema to jsonschema with its references already resolved, so that both agree on where they lead."""

from functools import cache
from typing import Any

from skill_lint.model.schemas.keywords import DRAFTS, HOLD_NAMED_SCHEMAS, HOLD_SCHEMAS, REFERENCES, named_draft
from skill_lint.model.schemas.schema import Schema
from skill_lint.syntax.conformance import Mismatch, UnusableSchemaError, mismatches, validator_for
from skill_lint.syntax.nodes import Node

_ADDRESSING = ("$id", "id", "$schema", "$anchor", "$dynamicAnchor", "$defs", "definitions", *REFERENCES)
# The outermost schema of each dynamic anchor, on the way that validation has come.
Anchors = dict[str, Schema]
Targets = dict[str, tuple[Schema, Anchors]]


class SchemaValidator:
    def __init__(self, schema: Schema) -> None:
        from referencing import Registry, Resource

        targets: Targets = {}

        @cache
        def retrieve(uri: str) -> Any:
            return Resource.opaque(_standalone(*targets[uri], targets))

        self._schema = schema
        self.validator = validator_for(_standalone(schema, {}, targets), Registry(retrieve=retrieve))  # type: ignore[call-arg]

    def mismatches(self, value: Node, name: str = "") -> list[Mismatch]:
        """`name` is what messages call the value. Raises `UnusableSchemaError`."""
        found = mismatches(value, self.validator, name)
        if found and not self._schema.is_sound:
            raise UnusableSchemaError("it is not a valid schema")
        return found


def _standalone(schema: Schema, anchors: Anchors, targets: Targets) -> Any:
    plain = _plain(schema, schema.resource.dynamic_anchors | anchors, targets)
    if isinstance(plain, bool):
        return plain
    # jsonschema cannot even be given a list or a string. One level down, it fails as any invalid schema does.
    return {**(plain if isinstance(plain, dict) else {"allOf": [plain]}), "$schema": DRAFTS[schema.draft]}


def _plain(schema: Schema, anchors: Anchors, targets: Targets) -> Any:
    def inner(node: Node) -> Any:
        if node.kind == "list":
            return [inner(item) for item in node.items]
        part = schema.inner(node)
        return _plain(part, part.dynamic_anchors | anchors if part.own_id else anchors, targets)

    if schema.node.kind != "map":
        return schema.node.plain()
    plain: dict[str, Any] = {}
    for key, value in schema.node.pairs:
        if key.raw in _ADDRESSING:
            continue
        if key.raw in HOLD_NAMED_SCHEMAS and value.kind == "map":
            plain[key.raw] = {name.raw: inner(each) for name, each in value.pairs}
        else:
            plain[key.raw] = inner(value) if key.raw in HOLD_SCHEMAS else value.plain()
    for written, target in schema.references():
        if found := target.schema:
            name = written.raw.partition("#")[2]
            if written is not schema.node.get("$ref") and found.dynamic_anchor == name:
                found = anchors.get(name, found)
            plain["$ref"] = "urn:node:" + ":".join(str(id(each.node)) for each in (found, *anchors.values()))
            targets[plain["$ref"]] = found, anchors
        else:
            plain["$ref"] = DRAFTS.get(named_draft(written.raw) or "", "urn:unresolved")
    return plain
