"""One schema, or one part of it, with its place."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from skill_lint.model.schemas.keywords import REFERENCES, inner_schemas, likely_draft, named_draft
from skill_lint.parsing.conformance import Mismatch, mismatches
from skill_lint.parsing.nodes import Node
from skill_lint.text.span import Span

if TYPE_CHECKING:
    from skill_lint.model.schemas.meta import Flaw
    from skill_lint.model.schemas.references import Resolver
    from skill_lint.model.schemas.shape import Shape


class Target(NamedTuple):
    """Where a `$ref` leads. `choices` are references that would have resolved; `path` is an unparseable file."""

    status: Literal["found", "meta-schema", "unparseable", "remote", "outside", "no-file", "no-id", "no-fragment"]
    schema: "Schema | None" = None
    choices: tuple[str, ...] = ()
    path: str = ""


class Schema:
    """`outer` is the schema or the file around this one. An envelope is in no file, so its `path` is empty."""

    def __init__(
        self, path: str, node: Node, resolver: "Resolver", outer: "Schema | None" = None, *, is_root: bool = True
    ) -> None:
        self.path = path
        self.node = node
        self.resolver = resolver
        self.outer = outer
        self.is_root = is_root

    @property
    def key(self) -> tuple[str, int]:
        """The same for every `Schema` of one node."""
        return self.path, id(self.node)

    @property
    def span(self) -> Span:
        """The first character: all of a schema is too much to underline."""
        return Span(self.node.span.start, self.node.span.start + 1)

    @cached_property
    def draft(self) -> str:
        named = named_draft(self.node.text("$schema") or "")
        if named or not self.outer:
            return named or likely_draft(self.node)
        inherits = not self.is_root or any(named_draft(each.node.text("$schema") or "") for each in self.enclosing())
        return self.outer.draft if inherits else likely_draft(self.node)

    @property
    def own_id(self) -> str:
        return self.node.text("$id") or (self.node.text("id") if self.node.get("$schema") else None) or ""

    def enclosing(self) -> "Iterator[Schema]":
        """This schema and those around it, innermost first."""
        schema: Schema | None = self
        while schema:
            yield schema
            schema = schema.outer

    def inner(self, node: Node) -> "Schema":
        return Schema(self.path, node, self.resolver, self, is_root=False)

    def walk(self) -> "Iterator[Schema]":
        """This schema and all those written inside it, in document order."""
        pending = [self]
        while pending:
            schema = pending.pop()
            yield schema
            pending += reversed([schema.inner(node) for node in inner_schemas(schema.node)])

    def references(self) -> Iterator[tuple[Node, Target]]:
        """This schema's own `$ref`, as written and as resolved."""
        for key, value in self.node.pairs:
            if key.raw in REFERENCES and value.string is not None:
                yield value, self.resolver.resolve(self, value.string)

    @cached_property
    def shape(self) -> "Shape":
        """Its types, properties and required keys, seen through `$ref` and `allOf`."""
        from skill_lint.model.schemas.shape import Shape

        return Shape([self])

    @cached_property
    def flaws(self) -> "list[Flaw]":
        """Where it departs from the meta-schema of its draft."""
        from skill_lint.model.schemas.meta import flaws_of

        return flaws_of(self)

    @cached_property
    def validator(self) -> Any:
        from skill_lint.model.schemas.validators import validator_of

        return validator_of(self)

    def mismatches(self, value: Node, name: str = "") -> list[Mismatch]:
        """Raises `UnusableSchemaError`."""
        return mismatches(value, self.validator, name)
