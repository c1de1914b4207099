"""One schema, or one part of it, with its place and the shape that it gives a value."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from skill_lint.model.schemas.keywords import (
    KEYWORDS,
    META_SCHEMA_HOST,
    REFERENCES,
    TYPES,
    inner_schemas,
    likely_draft,
    named_draft,
)
from skill_lint.model.schemas.meta import meta_problems
from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Problem
from skill_lint.text.span import Span

_CONDITIONAL = ("anyOf", "oneOf", "if", "dependentSchemas", "dependencies")
_TYPE_OF_KIND = {"map": "object", "list": "array"}


class RefTarget(NamedTuple):
    """Where a `$ref` leads. `choices` yields references that would have resolved; `path` is an unparseable file.

    `lost_key` is a key in the file `path` whose value has the target, and is replaced by a repeat of that key.
    """

    status: Literal[
        "found", "meta-schema", "unparseable", "markdown", "remote", "outside", "no-file", "no-id", "no-fragment"
    ]
    schema: "Schema | None" = None
    choices: Iterable[str] = ()
    path: str = ""
    lost_key: Node | None = None


class Schema:
    """`outer` is the schema or the file around this one. An envelope is in no file, so its `path` is empty."""

    keywords = KEYWORDS

    def __init__(
        self,
        path: str,
        node: Node,
        resolve: "Callable[[Schema, str], RefTarget]",
        outer: "Schema | None" = None,
        *,
        is_root: bool = True,
    ) -> None:
        self.path = path
        self.node = node
        self.resolve = resolve
        self.outer = outer
        self.is_root = is_root

    @property
    def key(self) -> tuple[str, int]:
        """The same for every `Schema` of one node."""
        return self.path, id(self.node)

    @property
    def span(self) -> Span:
        return self.node.short_span

    @cached_property
    def draft(self) -> str:
        if self._named_draft:
            return self._named_draft
        return likely_draft(self.node) if self.is_root or not self.outer else self.outer.draft

    @cached_property
    def _named_draft(self) -> str | None:
        return named_draft(self.node.text("$schema") or "") or (self.outer._named_draft if self.outer else None)

    @property
    def names_unknown_draft(self) -> bool:
        declared = self.node.text("$schema")
        return declared is not None and not named_draft(declared) and bool(META_SCHEMA_HOST.match(declared))

    @property
    def root(self) -> "Schema":
        return next(each for each in self.enclosing() if each.is_root)

    @cached_property
    def own_id(self) -> str:
        if not self.is_root and self.node.text("$ref") and (self._named_draft or "").startswith("draft"):
            return ""  # The older drafts ignore all that stands beside a `$ref`.
        has_old_id = self.node.get("$schema") or self._named_draft == "draft-04"
        return self.node.text("$id") or (self.node.text("id") if has_old_id else None) or ""

    @property
    def resource(self) -> "Schema":
        """The nearest schema with an address of its own."""
        return next(each for each in self.enclosing() if each.is_root or each.own_id.partition("#")[0])

    @property
    def dynamic_anchor(self) -> str | None:
        """Its name, which is empty for a `$recursiveAnchor`."""
        flag = self.node.get("$recursiveAnchor")
        return "" if flag and flag.value is True else self.node.text("$dynamicAnchor")

    @cached_property
    def dynamic_anchors(self) -> "dict[str, Schema]":
        """Those of this resource, less those of the resources inside it."""
        named = ((part.dynamic_anchor, part) for part in self.walk())
        return {name: part for name, part in named if name is not None and part.resource is self}

    def enclosing(self) -> "Iterator[Schema]":
        """This schema and those around it, innermost first."""
        schema: Schema | None = self
        while schema:
            yield schema
            schema = schema.outer

    def inner(self, node: Node) -> "Schema":
        return Schema(self.path, node, self.resolve, self, is_root=False)

    def walk(self) -> "Iterator[Schema]":
        """This schema and all those written inside it, in document order."""
        pending = [self]
        while pending:
            schema = pending.pop()
            yield schema
            pending += reversed([schema.inner(node) for node in inner_schemas(schema.node)])

    def references(self) -> Iterator[tuple[Node, RefTarget]]:
        """This schema's own `$ref`, as written and as resolved."""
        for key, value in self.node.pairs:
            if key.raw in REFERENCES and value.string is not None:
                yield value, self.resolve(self, value.string)

    def reached(self) -> "Iterator[Schema]":
        """This schema, and each that its references lead to, directly or not."""
        pending, seen = [self], {self.key}
        while pending:
            schema = pending.pop()
            yield schema
            for target in (target.schema for part in schema.walk() for _, target in part.references()):
                if target and target.key not in seen:
                    seen.add(target.key)
                    pending.append(target)

    def patterns(self) -> list[Node]:
        """Its own `pattern`, and the keys of its `patternProperties`."""
        keyed, own = self.node.get("patternProperties"), self.node.get("pattern")
        return [*([own] if own and own.string else []), *(key for key, _ in (keyed.pairs if keyed else ()))]

    @cached_property
    def shape(self) -> "Shape":
        """Its types, properties and required keys, seen through `$ref` and `allOf`."""
        return Shape([self])

    @cached_property
    def problems(self) -> list[Problem]:
        """Where it departs from the meta-schema of its draft."""
        return meta_problems(self.node, self.draft)

    @cached_property
    def is_sound(self) -> bool:
        """Whether this schema, and each that it refers to, fits its meta-schema."""
        return not any(part.node.span.covers(each.span.start) for part in self.reached() for each in part.root.problems)


class Shape:
    """What schemas certainly say about a value. Whatever is in doubt is left open.

    `parts` are the schemas that all apply to the value. `is_whole` says that every `$ref` led somewhere.
    """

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
