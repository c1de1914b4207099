"""What a schema certainly says about a value. Whatever is in doubt is left open."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from skill_lint.model.schemas.keywords import TYPES
from skill_lint.model.schemas.schema import Schema
from skill_lint.syntax.nodes import Node

_CONDITIONAL = ("anyOf", "oneOf", "if", "dependentSchemas", "dependencies")
_TYPE_OF_KIND = {"map": "object", "list": "array"}


class Shape:
    """`parts` are the schemas that all apply to the value. `is_whole` says that every `$ref` led somewhere."""

    def __init__(self, schemas: Iterable[Schema]) -> None:
        self.parts: list[Schema] = []
        self.is_whole = True
        pending, seen = list(schemas)[::-1], set()
        while pending:
            schema = pending.pop()
            if schema.key in seen:
                continue
            seen.add(schema.key)
            targets = [target.schema for _, target in schema.references()]
            self.is_whole &= all(targets)
            pending += filter(None, targets)
            # The older drafts ignore all that stands beside a `$ref`.
            if not targets or not schema.draft.startswith("draft"):
                self.parts.append(schema)
                pending += _listed(schema, "allOf")[::-1]

    def keyword(self, name: str) -> Iterator[tuple[Schema, Node]]:
        """Each value of a keyword, with the part that has it."""
        return ((part, value) for part in self.parts if (value := part.node.get(name)))

    @cached_property
    def properties(self) -> dict[str, list[Schema]]:
        found: dict[str, list[Schema]] = {}
        for part, value in self.keyword("properties"):
            for name, node in value.pairs:
                found.setdefault(name.raw, []).append(part.inner(node))
        return found

    @cached_property
    def required(self) -> dict[str, Schema]:
        """Each required key, with the place that requires it."""
        lists = self.keyword("required")
        return {item.raw: part.inner(item) for part, value in lists for item in value.items if item.string}

    def field(self, name: str) -> "Shape":
        return Shape(self.properties.get(name, ()))

    @cached_property
    def items(self) -> "Shape":
        uniform = [(part, node) for part, node in self.keyword("items") if not part.node.get("prefixItems")]
        return Shape(part.inner(node) for part, node in uniform if node.kind == "map")

    @cached_property
    def values(self) -> list[Node] | None:
        """The only values allowed, if the schema lists them."""
        lists = [[node] for _, node in self.keyword("const")] + [list(node.items) for _, node in self.keyword("enum")]
        return min(filter(None, lists), key=len, default=None)

    @cached_property
    def types(self) -> frozenset[str]:
        """The types that the value may have. Where `number` is allowed, so is `integer`."""
        allowed = self._own_types
        for part in self.parts:
            for keyword in ("anyOf", "oneOf"):
                if branches := _listed(part, keyword):
                    allowed &= frozenset().union(*(branch.shape._own_types for branch in branches))
        return allowed or TYPES

    @cached_property
    def _own_types(self) -> frozenset[str]:
        lists = [{item.raw for item in node.items or (node,)} for _, node in self.keyword("type")]
        if self.values:
            lists.append({_TYPE_OF_KIND.get(node.kind, node.kind) for node in self.values})
        sound = (names | {"integer"} if "number" in names else names for names in lists if names <= TYPES)
        nullable = {"null"} if any(node.value is True for _, node in self.keyword("nullable")) else set()
        return TYPES.intersection(*sound) | nullable

    @cached_property
    def is_conditional(self) -> bool:
        """Whether it may have more properties than `properties` shows."""
        return not self.is_whole or any(any(self.keyword(name)) for name in (*_CONDITIONAL, "patternProperties"))

    @cached_property
    def closed_by(self) -> Schema | None:
        """The keyword's value that forbids every key outside `properties`."""
        for part, node in self.keyword("additionalProperties"):
            if node.value is False and not part.node.get("patternProperties"):
                return part.inner(node)
        for part, node in () if self.is_conditional else self.keyword("unevaluatedProperties"):
            if (
                node.value is False
                and not part.draft.startswith("draft")
                and not any(self.keyword("additionalProperties"))
            ):
                return part.inner(node)
        return None


def _listed(schema: Schema, keyword: str) -> list[Schema]:
    value = schema.node.get(keyword)
    return [schema.inner(item) for item in value.items] if value else []
