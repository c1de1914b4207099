"""jsonschema's validators, changed so that no schema can hang a run and patterns are read as ECMA-262."""

import re
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any

from skill_lint.text.patterns import pattern
from skill_lint.text.user_patterns import find_user_pattern

_PATTERN_TOKEN = pattern(
    r"\\[pP]\{[^{}]{0,80}\}|\\u\{[0-9a-fA-F]{1,6}\}|\\k<\w{1,80}>|\\c[A-Za-z]|\\.|\[\^?\]?|\{\d{1,12},?\d{0,12}\}|.",
    re.DOTALL,
)
_OUTSIDE_CLASS = {"[]": "(?!)", "[^]": r"[\s\S]", "{": r"\{"}
_KNOWN_ESCAPES = "AZzbBdDsSwWfnrtvuxpP"
_IN_PLACE = ("allOf", "anyOf", "oneOf", "if", "then", "else")

# References can make a small schema take exponential time, so whoever validates sets an allowance.
steps_left: ContextVar[list[int] | None] = ContextVar("steps_left", default=None)


class TooManyStepsError(Exception):
    pass


@lru_cache(maxsize=512)
def from_ecma(expression: str) -> str:
    """An ECMA-262 pattern in the dialect of the `regex` module."""
    pieces, in_class = [], False
    for token in _PATTERN_TOKEN.findall(expression):
        if token[0] == "\\":
            pieces.append(_escape(token))
        elif in_class:
            pieces.append(token.replace("[", r"\["))
            in_class = not token.endswith("]")
        else:
            pieces.append(_OUTSIDE_CLASS.get(token, token))
            in_class = token in ("[", "[^")
    return "".join(pieces)


def _escape(token: str) -> str:
    if token.startswith("\\u{"):
        return f"\\U{int(token[3:-1], 16):08x}"
    if token.startswith("\\k<"):
        return f"\\g{token[2:]}"
    if len(token) == 3:
        return f"\\x{ord(token[2]) % 32:02x}"
    return token[1] if token[1:].isalpha() and token[1] not in _KNOWN_ESCAPES else token


def _matches(expression: str, text: str) -> bool:
    return bool(find_user_pattern(from_ecma(expression), text, first_only=True))


def extra_keys(instance: dict[str, Any], schema: dict[str, Any]) -> list[str]:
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
    from jsonschema import ValidationError

    extras = extra_keys(instance, schema) if isinstance(instance, dict) else []
    if isinstance(inner, dict):
        for key in extras:
            yield from validator.descend(instance[key], inner, path=key)
    elif extras and not inner:
        yield ValidationError(f"the keys {extras!r} are not allowed")


def _unless_patterned(stock: Callable[..., Any]) -> Callable[..., Any]:
    """jsonschema matches `patternProperties` for `unevaluatedProperties` itself, with no time limit."""

    def check(validator: Any, inner: Any, instance: Any, schema: Any) -> Any:
        pending, seen = [(schema, validator._resolver)], set()
        while pending:
            part, resolver = pending.pop()
            if isinstance(part, list):
                pending += [(item, resolver) for item in part]
            elif isinstance(part, dict) and id(part) not in seen:
                if "patternProperties" in part:
                    return ()
                seen.add(id(part))
                targets = [
                    resolver.lookup(part[key]) for key in ("$ref", "$dynamicRef", "$recursiveRef") if key in part
                ]
                pending += [(target.contents, target.resolver) for target in targets]
                pending += [(part.get(key), resolver) for key in _IN_PLACE]
                pending += [(item, resolver) for item in part.get("dependentSchemas", {}).values()]
        return stock(validator, inner, instance, schema)

    return check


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
        keywords["unevaluatedProperties"] = _unless_patterned(draft.VALIDATORS["unevaluatedProperties"])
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
