"""Make up a value that fits some schemas at once."""

import json
import tempfile
import warnings
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from skill_lint.model.schemas.schema import Schema, Shape

TEXT = "synthetic"

_BOUNDS = ("enum", "const", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "maxLength")
_OF_TEXT = ("pattern", "format", "minLength")
_TYPES = ("object", "array", "string", "integer", "number", "boolean", "null")
_DEEPEST = 6
_MOST_VALUES = 2000
_TRIES = 20


class _TooLargeError(Exception):
    pass


def made_up(
    schemas: Sequence[Schema], fields: Mapping[str, Sequence[Schema]], fits: Callable[[Any], bool]
) -> tuple[Any] | None:
    """A value with all its fields, or failing that with the required ones. `fields` have further schemas to fit."""
    for is_full in (True, False):
        try:
            wanted = _Flattener(is_full=is_full).flatten(schemas, fields)
        except _TooLargeError:
            continue
        if found := _example(wanted, fits):
            return found
    return None


def _example(schema: dict[str, Any], fits: Callable[[Any], bool]) -> tuple[Any] | None:
    from hypothesis import HealthCheck, Phase, configuration, find, settings

    # The library keeps caches in the working directory, unless it is given another.
    with tempfile.TemporaryDirectory() as home, warnings.catch_warnings(action="ignore"):
        configuration.set_hypothesis_home_dir(home)
        try:
            from hypothesis_jsonschema import from_schema

            once = settings(
                max_examples=_TRIES, phases=[Phase.generate], database=None, suppress_health_check=list(HealthCheck)
            )
            return (json.loads(json.dumps(find(from_schema(schema), fits, settings=once, random=Random(0)))),)
        except Exception:  # On a schema that it cannot read, the library raises anything from an assertion on.
            return None
        finally:
            configuration.set_hypothesis_home_dir(None)


class _Flattener:
    """Gives one schema with no `$ref`, so that the library fetches nothing, whose simplest value is worth reading."""

    def __init__(self, *, is_full: bool) -> None:
        self._is_full = is_full
        self._room = _MOST_VALUES

    def flatten(
        self, schemas: Sequence[Schema], extra: Mapping[str, Sequence[Schema]], depth: int = 0, copies: int = 1
    ) -> dict[str, Any]:
        self._room -= copies
        if self._room < 0 or depth > 4 * _DEEPEST:
            raise _TooLargeError
        # Of alternatives, the first will do.
        choices = (each for key in ("anyOf", "oneOf") for each in Shape(schemas).keyword(key))
        shape = Shape([*schemas, *(part.inner(node.items[0]) for part, node in choices if node.items)])
        bounds = [{key: node.plain()} for key in _BOUNDS for _, node in shape.keyword(key)]
        if shape.values:
            return {"allOf": [{"type": sorted(shape.types)}, *bounds]}
        kind = next(name for name in _TYPES if name in shape.types)
        if len(shape.types) == len(_TYPES):
            kind = "object" if shape.properties or shape.required else "string"
        if kind == "object":
            return self._object(shape, extra, depth, copies)
        if kind == "array":
            return self._array(shape, depth, copies)
        if kind == "string":
            least = max((node.value for _, node in shape.keyword("minLength") if node.kind == "number"), default=0)
            if not any(any(shape.keyword(key)) for key in ("pattern", "format")) and least < _MOST_VALUES:
                most = min(
                    (node.value for _, node in shape.keyword("maxLength") if node.kind == "number"),
                    default=_MOST_VALUES,
                )
                return {"const": TEXT.ljust(int(least), ".")[: int(min(most, _MOST_VALUES))]}
            bounds += ({key: node.plain()} for key in _OF_TEXT for _, node in shape.keyword(key))
        return {"allOf": [{"type": kind}, *bounds]}

    def _object(self, shape: Shape, extra: Mapping[str, Sequence[Schema]], depth: int, copies: int) -> dict[str, Any]:
        closed = [part.shape.properties for part in shape.parts if part.shape.closed_by]
        optional = shape.properties if self._is_full and depth < _DEEPEST else ()
        names = dict.fromkeys((*(name for name in optional if all(name in each for each in closed)), *shape.required))
        others = [part.inner(node) for part, node in shape.keyword("additionalProperties") if node.kind == "map"]
        properties = {
            name: self.flatten([*shape.properties.get(name, others), *extra.get(name, ())], {}, depth + 1, copies)
            for name in names
        }
        return {"type": "object", "properties": properties, "required": list(names), "additionalProperties": False}

    def _array(self, shape: Shape, depth: int, copies: int) -> dict[str, Any]:
        least, most = (
            [int(min(node.value, _MOST_VALUES)) for _, node in shape.keyword(key) if node.kind == "number"]
            for key in ("minItems", "maxItems")
        )
        size = min([max([*least, int(self._is_full and depth < _DEEPEST)]), *most])
        items = self.flatten(shape.items.parts, {}, depth + 1, copies * size) if size else {}
        is_unique = size > 1 and any(node.value is True for _, node in shape.keyword("uniqueItems"))
        if is_unique and items.get("const") == TEXT:
            items = {"enum": [f"{TEXT} {number}" for number in range(size)]}
        return {"type": "array", "items": items, "minItems": size, "maxItems": size, "uniqueItems": is_unique}
