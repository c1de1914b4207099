"""One schema, or one part of it, with its place."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from skill_lint.model.schemas.keywords import (
    KEYWORDS,
    META_SCHEMA_HOST,
    REFERENCES,
    inner_schemas,
    likely_draft,
    named_draft,
)
from skill_lint.syntax.bounded_validation import from_ecma
from skill_lint.syntax.conformance import Mismatch, UnusableSchemaError, mismatches
from skill_lint.syntax.nodes import Node
from skill_lint.text.span import Span
from skill_lint.text.user_patterns import PatternError, compile_user_pattern

if TYPE_CHECKING:
    from skill_lint.model.schemas.meta import Flaw
    from skill_lint.model.schemas.references import RefResolver
    from skill_lint.model.schemas.shape import Shape


class RefTarget(NamedTuple):
    """Where a `$ref` leads. `choices` yields references that would have resolved; `path` is an unparseable file."""

    status: Literal[
        "found", "meta-schema", "unparseable", "markdown", "remote", "outside", "no-file", "no-id", "no-fragment"
    ]
    schema: "Schema | None" = None
    choices: Iterable[str] = ()
    path: str = ""


class Schema:
    """`outer` is the schema or the file around this one. An envelope is in no file, so its `path` is empty."""

    keywords = KEYWORDS

    def __init__(
        self, path: str, node: Node, resolver: "RefResolver", outer: "Schema | None" = None, *, is_root: bool = True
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
        """Of an object or a list, the first character: all of it is too much to underline."""
        start = self.node.span.start
        return Span(start, start + 1) if self.node.kind in ("map", "list") else self.node.span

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

    def references(self) -> Iterator[tuple[Node, RefTarget]]:
        """This schema's own `$ref`, as written and as resolved."""
        for key, value in self.node.pairs:
            if key.raw in REFERENCES and value.string is not None:
                yield value, self.resolver.resolve(self, value.string)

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

    def broken_patterns(self) -> Iterator[tuple[Node, str]]:
        """Each of this schema's own patterns that does not compile, with the reason."""
        keyed, own = self.node.get("patternProperties"), self.node.get("pattern")
        for written in (*([own] if own and own.string else []), *(key for key, _ in (keyed.pairs if keyed else ()))):
            try:
                compile_user_pattern(from_ecma(written.raw))
            except PatternError as error:
                yield written, str(error)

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

    @cached_property
    def is_sound(self) -> bool:
        """Whether this schema, and each that it refers to, fits its meta-schema."""
        return not any(each.node.span.covers(flaw.span.start) for each in self.reached() for flaw in each.root.flaws)

    def mismatches(self, value: Node, name: str = "") -> list[Mismatch]:
        """Raises `UnusableSchemaError`."""
        found = mismatches(value, self.validator, name)
        if found and not self.is_sound:
            raise UnusableSchemaError("it is not a valid schema")
        return found
