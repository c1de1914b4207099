"""Hold the values of a run to the repository's schemas."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from skill_lint.model.located import Located
from skill_lint.model.scenarios.types import ScenarioError
from skill_lint.model.schemas.schema import Schema, Shape
from skill_lint.model.schemas.validators import SchemaValidator
from skill_lint.syntax.conformance import Mismatch, UnusableSchemaError
from skill_lint.syntax.nodes import Kind, Node
from skill_lint.text.problem import Problem
from skill_lint.text.span import Span

UNAVAILABLE = "DATA UNAVAILABLE"
_MOST_FAULTS_TOLD = 5
_FALLBACK_DEPTH = 3
_KINDS: dict[type, Kind] = {str: "string", bool: "boolean", int: "number", float: "number", type(None): "null"}
_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "integer", float: "number"}


class StepContract:
    """`written` is the value that names or holds the schema."""

    def __init__(self, schema: Schema, written: Located) -> None:
        self.schema = schema
        self._written = written
        self._validator = SchemaValidator(schema)
        self._sound: set[bytes] = set()

    @property
    def shape(self) -> Shape:
        return self.schema.shape

    def faults(self, value: Any, name: str = "") -> list[Problem]:
        return [mismatch.problem for mismatch in self.mismatches(value, name)]

    def mismatches(self, value: Any, name: str = "") -> list[Mismatch]:
        """Raises `ScenarioError` if the schema itself is at fault."""
        # Scenarios share most of their outputs, so a value that fitted once is not checked again.
        digest = sha256(repr(value).encode()).digest()
        if digest in self._sound:
            return []
        try:
            found = self._validator.mismatches(_Nodes().of(value), name)
        except UnusableSchemaError as error:
            path, span = (
                (self.schema.path, self.schema.span) if self.schema.path else (self._written.path, self._written.span)
            )
            advice = "Run `skill-lint --select schemas` to see what is wrong with it."
            raise ScenarioError(Problem(f"The schema cannot be used: {error}.", span, advice, path)) from error
        if not found:
            self._sound.add(digest)
        return found

    def admits(self, field: str, value: Any) -> bool:
        """Whether the field may have a value of this type."""
        return _TYPES.get(type(value), "null") in self.shape.field(field).types


def summary(faults: Sequence[Problem]) -> str:
    more = len(faults) - _MOST_FAULTS_TOLD
    return " ".join(fault.message for fault in faults[:_MOST_FAULTS_TOLD]) + (f" And {more} more." if more > 0 else "")


def typed_fallback(contract: StepContract | None) -> dict[str, Any]:
    """An output with the required fields and nothing in them. Numbers are null, since a zero would be a claim."""
    fields = _emptied(contract.shape, _FALLBACK_DEPTH) if contract else None
    return {**(fields if isinstance(fields, dict) else {}), "unavailable": UNAVAILABLE}


def _emptied(shape: Shape, depth: int) -> Any:
    if shape.required and depth:
        return {name: _emptied(shape.field(name), depth - 1) for name in shape.required}
    empty: dict[str, Any] = {"string": UNAVAILABLE, "array": [], "object": {}}
    return next((value for kind, value in empty.items() if kind in shape.types), None)


class _Nodes:
    """Values that come from no file still need distinct places, which keep their mismatches apart and in order."""

    def __init__(self) -> None:
        self._count = 0

    def of(self, value: Any) -> Node:
        self._count += 1
        span = Span(self._count, self._count + 1)
        if isinstance(value, dict):
            return Node("map", tuple([(self.of(key), self.of(item)) for key, item in value.items()]), span)
        if isinstance(value, list):
            return Node("list", tuple([self.of(item) for item in value]), span)
        return Node(_KINDS.get(type(value), "string"), value, span, raw=str(value))
