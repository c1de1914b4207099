"""Hold the values that a schema itself gives to that schema."""

from collections.abc import Iterable, Iterator

from skill_lint.api import Problem
from skill_lint.toolkit import Schema, SchemaValidator, UnusableSchemaError

_MOST_VALUES = 200
_MOST_SLOW = 2
_CONSEQUENCES = {
    "default": "The default would be rejected.",
    "const": "No value can pass.",
    "enum": "An allowed value can never pass.",
    "examples": "The example would be rejected.",
}


def own_value_problems(schemas: Iterable[Schema], keywords: tuple[str, ...]) -> Iterator[Problem]:
    slow = 0
    for schema in schemas:
        try:
            for keyword in keywords:
                yield from _problems(schema, keyword)
        except UnusableSchemaError as error:
            slow += error.is_limit
            if slow > _MOST_SLOW:
                return


def _problems(schema: Schema, keyword: str) -> Iterator[Problem]:
    given = schema.node.get(keyword)
    if not given:
        return
    validator = SchemaValidator(schema)
    is_list = keyword in ("enum", "examples")
    for index, value in enumerate(given.items[:_MOST_VALUES] if is_list else (given,)):
        if value.kind == "null" and schema.node.get("nullable"):
            continue
        # Authors write null, an empty string or an empty collection to say that there is no default.
        is_blank = keyword == "default" and value.plain() in (None, "", [], {})
        for mismatch, _, _ in validator.mismatches(value, f"{keyword}[{index}]" if is_list else keyword):
            message = f"{_CONSEQUENCES[keyword]} {mismatch.message}"
            yield Problem(message, mismatch.span, mismatch.help, schema.path, severity="info" if is_blank else None)
