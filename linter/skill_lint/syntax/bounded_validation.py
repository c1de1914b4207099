"""jsonschema's validators, changed so that no schema can hang a run and patterns are read as ECMA-262."""

from collections.abc import Iterator
from contextvars import ContextVar
from functools import cache
from typing import Any

from skill_lint.syntax.ecma_patterns import from_ecma
from skill_lint.text.user_patterns import find_user_pattern

_REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")

# References can make a small schema take exponential time, so whoever validates sets an allowance.
steps_left: ContextVar[list[int] | None] = ContextVar("steps_left", default=None)


class TooManyStepsError(Exception):
    pass


class ForbiddenKeysError(Exception):
    """The `cause` of an error about keys that an object may not have. They are its `args`."""


def _matches(expression: str, text: str) -> bool:
    return bool(find_user_pattern(from_ecma(expression), text, first_only=True))


def _extra_keys(instance: dict[str, Any], schema: dict[str, Any]) -> list[str]:
    """The keys that `additionalProperties` applies to."""
    known, expressions = schema.get("properties", {}), schema.get("patternProperties", {})
    return [key for key in instance if key not in known and not any(_matches(each, key) for each in expressions)]


def _pattern(validator: Any, expression: str, instance: Any, schema: Any) -> Iterator[Any]:
    from jsonschema import ValidationError

    if isinstance(instance, str) and not _matches(expression, instance):
        yield ValidationError(f"{instance!r} does not match {expression!r}")


def _pattern_properties(validator: Any, schemas: Any, instance: Any, schema: Any) -> Iterator[Any]:
    for expression, inner in schemas.items() if isinstance(instance, dict) else ():
        for key, value in instance.items():
            if _matches(expression, key):
                yield from validator.descend(value, inner, path=key, schema_path=expression)


def _additional_properties(validator: Any, inner: Any, instance: Any, schema: Any) -> Iterator[Any]:
    if isinstance(instance, dict):
        yield from _each_key(validator, inner, instance, _extra_keys(instance, schema))


def _unevaluated_properties(validator: Any, inner: Any, instance: Any, schema: Any) -> Iterator[Any]:
    """jsonschema's own matches `patternProperties` with `re`, which has no time limit."""
    if isinstance(instance, dict):
        others = {keyword: value for keyword, value in schema.items() if keyword != "unevaluatedProperties"}
        evaluated = set(_evaluated_keys(validator, instance, others))
        yield from _each_key(validator, inner, instance, [key for key in instance if key not in evaluated])


def _each_key(validator: Any, inner: Any, instance: dict[str, Any], keys: list[str]) -> Iterator[Any]:
    from jsonschema import ValidationError

    if isinstance(inner, dict):
        for key in keys:
            yield from validator.descend(instance[key], inner, path=key)
    elif keys and not inner:
        yield ValidationError(f"the keys {keys!r} are not allowed", cause=ForbiddenKeysError(*keys))


def _evaluated_keys(validator: Any, instance: dict[str, Any], schema: Any) -> Iterator[str]:
    """The keys that the schema, or a part of it that applies to the same object, says something about."""
    if not isinstance(schema, dict):
        return
    takes_all = "additionalProperties" in schema or "unevaluatedProperties" in schema
    yield from instance.keys() - (() if takes_all else _extra_keys(instance, schema))

    def fits(part: Any) -> bool:
        return not any(validator.descend(instance, part))

    # A failed `allOf` is an error of its own, and does not make its keys unknown as well.
    parts = [*schema.get("allOf", ()), *filter(fits, (*schema.get("anyOf", ()), *schema.get("oneOf", ())))]
    parts += [part for key, part in schema.get("dependentSchemas", {}).items() if key in instance]
    if "if" in schema:
        parts += [schema["if"], schema.get("then")] if fits(schema["if"]) else [schema.get("else")]
    for part in parts:
        yield from _evaluated_keys(validator, instance, part)
    for target in (validator._resolver.lookup(schema[key]) for key in _REFERENCES if key in schema):
        referred = validator.evolve(schema=target.contents, _resolver=target.resolver)
        yield from _evaluated_keys(referred, instance, target.contents)


@cache
def bounded(draft: Any) -> Any:
    """The bounded twin of a validator class."""
    from jsonschema import validators

    keywords: dict[str, Any] = {
        "pattern": _pattern,
        "patternProperties": _pattern_properties,
        "additionalProperties": _additional_properties,
    }
    if "unevaluatedProperties" in draft.VALIDATORS:
        keywords["unevaluatedProperties"] = _unevaluated_properties
    twin = validators.extend(draft, keywords)  # type: ignore[no-untyped-call]
    stock_evolve = twin.evolve

    def evolve(validator: Any, **changes: Any) -> Any:
        if allowance := steps_left.get():
            allowance[0] -= 1
            if allowance[0] < 0:
                raise TooManyStepsError
        evolved = stock_evolve(validator, **changes)
        if type(evolved) is twin:
            return evolved
        # A `$schema` on the way makes jsonschema go back to its own class for that draft.
        fields = {field.alias: getattr(evolved, field.name) for field in evolved.__attrs_attrs__ if field.init}
        other: Any = type(evolved)
        return bounded(other)(**fields)

    twin.evolve = evolve
    return twin
