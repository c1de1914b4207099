"""Whether a value fits a bundled schema. Most do, and importing jsonschema takes longer than a short run.

This knows only the keywords of the bundled schemas, and must agree with jsonschema, which explains every misfit.
"""

import re
from collections.abc import Callable
from typing import Any

import skill_lint_schemas


def _matches(text: str, expression: str) -> bool:
    return re.search(expression, text) is not None


_TYPES = {
    dict: "object",
    list: "array",
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    type(None): "null",
}
# By the type that a keyword applies to. Each test is given the value and the keyword's argument.
_TESTS: dict[str, dict[str, Callable[[Any, Any], bool]]] = {
    "string": {
        "minLength": lambda text, least: len(text) >= least,
        "maxLength": lambda text, most: len(text) <= most,
        "pattern": _matches,
    },
    "number": {
        "minimum": lambda number, least: not number < least,
        "maximum": lambda number, most: not number > most,
        "exclusiveMinimum": lambda number, bound: not number <= bound,
    },
    "array": {
        "minItems": lambda items, least: len(items) >= least,
        "uniqueItems": lambda items, _: len({item for item in items if type(item) is str}) == len(items),
    },
    "object": {
        "required": lambda table, keys: all(key in table for key in keys),
        "minProperties": lambda table, least: len(table) >= least,
        "maxProperties": lambda table, most: len(table) <= most,
        "dependentRequired": lambda table, needs: all(table.keys() >= {*needs[key]} for key in needs if key in table),
    },
}
KEYWORDS = frozenset(
    {"type", "enum", "const", "$ref", "allOf", "anyOf", "not", "if", "then", "else"}
    | {"properties", "additionalProperties", "items", "contains"}
).union(*_TESTS.values())


def fits_bundled(value: Any, name: str) -> bool:
    return _fits(value, skill_lint_schemas.load(name), name)


def _fits(value: Any, schema: Any, file: str) -> bool:
    if type(schema) is bool:
        return schema
    kind = _TYPES.get(type(value), "")
    tests = _TESTS.get(kind, {})
    return (
        ("type" not in schema or _has_type(value, kind, schema["type"]))
        and all(tests[keyword](value, schema[keyword]) for keyword in tests.keys() & schema.keys())
        and ("enum" not in schema or _is_among(value, schema["enum"]))
        and ("const" not in schema or _is_among(value, [schema["const"]]))
        and (kind != "object" or _members_fit(value, schema, file))
        and (kind != "array" or _items_fit(value, schema, file))
        and ("$ref" not in schema or _fits(value, *_referred(schema["$ref"], file)))
        and all(_fits(value, part, file) for part in schema.get("allOf", ()))
        and ("anyOf" not in schema or any(_fits(value, part, file) for part in schema["anyOf"]))
        and ("not" not in schema or not _fits(value, schema["not"], file))
        and ("if" not in schema or _fits(value, _branch(value, schema, file), file))
    )


def _has_type(value: Any, kind: str, wanted: str | list[str]) -> bool:
    types = [wanted] if isinstance(wanted, str) else wanted
    return kind in types or (kind == "number" and "integer" in types and value % 1 == 0)


def _is_among(value: Any, scalars: list[Any]) -> bool:
    return any(value == each and (type(value) is bool) == (type(each) is bool) for each in scalars)


def _members_fit(table: dict[str, Any], schema: Any, file: str) -> bool:
    known, others = schema.get("properties", {}), schema.get("additionalProperties", True)
    return all(_fits(member, known.get(key, others), file) for key, member in table.items())


def _items_fit(items: list[Any], schema: Any, file: str) -> bool:
    has_wanted = "contains" not in schema or any(_fits(item, schema["contains"], file) for item in items)
    return has_wanted and all(_fits(item, schema.get("items", True), file) for item in items)


def _branch(value: Any, schema: Any, file: str) -> Any:
    return schema.get("then" if _fits(value, schema["if"], file) else "else", True)


def _referred(reference: str, file: str) -> tuple[Any, str]:
    name, _, pointer = reference.partition("#")
    schema = skill_lint_schemas.load(name or file)
    for step in pointer.split("/")[1:]:
        schema = schema[step]
    return schema, name or file
