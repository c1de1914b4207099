"""Hold the values that a schema itself gives to that schema."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from skill_lint.api import Problem, UnusableSchemaError

if TYPE_CHECKING:
    from skill_lint.model.schemas.schema import Schema

_MOST_VALUES = 200
_CONSEQUENCES = {
    "default": "The default does not fit its own schema.",
    "const": "No value can pass.",
    "enum": "An allowed value can never pass.",
    "examples": "The example does not fit its own schema.",
}


def own_value_problems(schema: "Schema", keywords: tuple[str, ...]) -> Iterator[Problem]:
    for keyword in keywords:
        given = schema.node.get(keyword)
        if not given:
            continue
        is_list = keyword in ("enum", "examples")
        for index, value in enumerate(given.items[:_MOST_VALUES] if is_list else (given,)):
            try:
                found = schema.mismatches(value, f"{keyword}[{index}]" if is_list else keyword)
            except UnusableSchemaError:
                return
            # Authors write null, an empty string or an empty collection to say that there is no default.
            is_blank = keyword == "default" and value.plain() in (None, "", [], {})
            if value.kind == "null" and schema.node.get("nullable"):
                continue
            for mismatch in found:
                message = f"{_CONSEQUENCES[keyword]} {mismatch.message}"
                yield Problem(message, mismatch.span, mismatch.help, severity="info" if is_blank else None)
