"""Check a value against a JSON Schema, and say where in its file it departs. Nothing is ever retrieved."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import skill_lint_schemas
from skill_lint.parsing.nodes import Node
from skill_lint.text.span import Span
from skill_lint.text.user_patterns import PatternError, find_user_pattern
from skill_lint.text.wording import did_you_mean, listed, quoted


class Mismatch(NamedTuple):
    """`keyword` is the schema keyword that failed, and `steps` lead from the root to the value."""

    message: str
    span: Span
    help: str
    keyword: str
    steps: tuple[str | int, ...]


class UnusableSchemaError(Exception):
    """The schema itself is at fault, so nothing can be said about the value."""


def bundled_mismatches(node: Node, name: str) -> list[Mismatch]:
    """Check against a schema that ships with skill-lint, such as `settings.schema.json`."""
    return mismatches(node, bundled_validator(name))


@cache
def bundled_validator(name: str) -> Any:
    from referencing import Registry, Resource

    def bundled(uri: str) -> Any:
        return Resource.from_contents(skill_lint_schemas.load(uri))

    return validator_for(skill_lint_schemas.load(name), Registry(retrieve=bundled))  # type: ignore[call-arg]


def validator_for(schema: Any, registry: Any = None) -> Any:
    """A validator of the schema's own draft. `registry` holds what its `$ref`s may reach."""
    from jsonschema import Draft202012Validator, validators
    from referencing import Registry

    declared = schema.get("$schema") if isinstance(schema, dict) else None
    draft: Any = Draft202012Validator
    if isinstance(declared, str):
        uri = declared.replace("https://json-schema.org/draft-", "http://json-schema.org/draft-")
        draft = validators.validator_for({"$schema": uri}, Draft202012Validator)
    return _with_bounded_patterns(draft)(schema, registry=Registry() if registry is None else registry)


@cache
def _with_bounded_patterns(draft: Any) -> Any:
    from jsonschema import ValidationError, validators

    def bounded(validator: Any, expression: str, instance: Any, schema: Any) -> Iterator[ValidationError]:
        if isinstance(instance, str) and not find_user_pattern(expression, instance, first_only=True):
            yield ValidationError(f"{instance!r} does not match {expression!r}")

    return validators.extend(draft, {"pattern": bounded})  # type: ignore[no-untyped-call]


def mismatches(node: Node, validator: Any) -> list[Mismatch]:
    """Raises `UnusableSchemaError`."""
    from jsonschema.exceptions import UnknownType, best_match
    from referencing.exceptions import Unresolvable

    try:
        errors = [best_match([error]) for error in validator.iter_errors(node.plain())]
    except PatternError as error:
        raise UnusableSchemaError(f"a pattern {error}") from error
    except RecursionError as error:
        raise UnusableSchemaError("its references form a loop") from error
    except (Unresolvable, UnknownType, TypeError, AttributeError, ValueError, ArithmeticError) as error:
        raise UnusableSchemaError("it is not a valid schema, or has a `$ref` that does not resolve") from error
    found = {mismatch for error in errors for mismatch in _explain(node, error)}
    return sorted(found, key=lambda mismatch: (mismatch.span, mismatch.message))


def _explain(root: Node, error: Any) -> Iterator[Mismatch]:
    steps, keyword, wanted = tuple(error.absolute_path), str(error.validator), error.validator_value
    node = root.at(steps) or root
    name = quoted("".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).lstrip(".")) if steps else ""
    subject = name or "The top level"
    span = Span(node.span.start, node.span.start + 1) if node.kind in ("map", "list") else node.span
    if keyword == "required" and isinstance(wanted, list):
        missing = listed(quoted(key) for key in wanted if not node.get(key))
        yield Mismatch(f"{subject} lacks the required {missing}.", span, f"Add {missing}.", keyword, steps)
    elif keyword == "additionalProperties" and "patternProperties" not in error.schema:
        known = error.schema.get("properties", {})
        for key in (key for key, _ in node.pairs if key.raw not in known):
            advice = did_you_mean(key.raw, known) or "Remove it."
            message = f"{quoted(key.raw)} is not a known key{name and f' of {name}'}."
            yield Mismatch(message, key.span, advice, keyword, (*steps, key.raw))
    elif keyword == "type":
        kinds = listed(map(quoted, [wanted] if isinstance(wanted, str) else wanted), "or")
        actual = {"map": "an object", "list": "a list", "null": "empty"}.get(node.kind)
        message = f"{subject} is {actual or f'the {node.kind} {quoted(node.raw)}'}, but its type must be {kinds}."
        yield Mismatch(message, span, f"Give a value of type {kinds}.", keyword, steps)
    elif keyword in ("enum", "const"):
        choices = wanted if keyword == "enum" else [wanted]
        advice = did_you_mean(node.raw, map(str, choices)) or f"Use {listed(map(quoted, choices[:12]), 'or')}."
        yield Mismatch(f"{subject} is {quoted(error.instance)}, which is not allowed.", span, advice, keyword, steps)
    else:
        detail = error.message if len(error.message) < 160 else f"it fails `{keyword}`"
        described = error.schema.get("description") if isinstance(error.schema, dict) else None
        advice = described if isinstance(described, str) else "Change the value so that it fits the schema."
        yield Mismatch(f"{subject} does not fit the schema: {detail}.", span, advice, keyword, steps)
