"""Check a value against a JSON Schema, and say where in its file it departs. Nothing is ever retrieved."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import skill_lint_schemas
from skill_lint.syntax.bounded_validation import ForbiddenKeysError, TooManyStepsError, bounded, steps_left
from skill_lint.syntax.nodes import Node
from skill_lint.text.patterns import pattern
from skill_lint.text.problem import Problem
from skill_lint.text.span import Span
from skill_lint.text.user_patterns import PatternError
from skill_lint.text.wording import counted, did_you_mean, listed, quoted

_MOST_ERRORS = 500
_MOST_COMPARED = 200
_BASE_STEPS = 10_000
_STEPS_PER_VALUE = 200
_COUNTED = {"Length": "character", "Items": "item", "Properties": "key"}
_COMPARISONS = {"minimum": "at least", "maximum": "at most", "multipleOf": "a multiple of"}
_COMPARISONS |= {"exclusiveMinimum": "more than", "exclusiveMaximum": "less than"}

_FILE_REFERENCE = pattern(r'"\$ref": "([\w/.-]+\.json)')


class Mismatch(NamedTuple):
    """`keyword` is the schema keyword that failed, and `steps` lead from the root to the value."""

    problem: Problem
    keyword: str
    steps: tuple[str | int, ...]


class UnusableSchemaError(Exception):
    """The schema itself is at fault, so nothing can be said about the value. `is_limit`: finding that out was slow."""

    def __init__(self, reason: str, *, is_limit: bool = False) -> None:
        super().__init__(reason)
        self.is_limit = is_limit


def bundled_mismatches(node: Node, name: str) -> list[Mismatch]:
    """Check against a schema that ships with skill-lint, such as `settings.schema.json`."""
    return mismatches(node, bundled_validator(name), is_bundled=True)


@cache
def bundled_validator(name: str) -> Any:
    from referencing import Registry, Resource

    # Retrieving a file on demand would crawl it again for every value that refers to it.
    wanted = [name]
    for file in wanted:
        referred = _FILE_REFERENCE.findall(json.dumps(skill_lint_schemas.load(file)))
        wanted += sorted(set(referred).difference(wanted))
    resources = ((file, Resource.from_contents(skill_lint_schemas.load(file))) for file in wanted)
    return validator_for(skill_lint_schemas.load(name), Registry().with_resources(resources).crawl())


def validator_for(schema: Any, registry: Any = None) -> Any:
    """A validator of the schema's own draft. `registry` holds what its `$ref`s may reach."""
    from jsonschema import Draft202012Validator, validators
    from referencing import Registry

    declared = schema.get("$schema") if isinstance(schema, dict) else None
    draft: Any = Draft202012Validator
    if isinstance(declared, str):
        uri = declared.replace("https://json-schema.org/draft-", "http://json-schema.org/draft-")
        draft = validators.validator_for({"$schema": uri}, Draft202012Validator)
    return bounded(draft)(schema, registry=Registry() if registry is None else registry)


@contextmanager
def _blaming_the_schema() -> Iterator[None]:
    from jsonschema.exceptions import UnknownType
    from referencing.exceptions import Unresolvable

    try:
        yield
    except PatternError as error:
        raise UnusableSchemaError(f"a pattern {error}", is_limit=isinstance(error.__cause__, TimeoutError)) from error
    except RecursionError as error:
        raise UnusableSchemaError("its references form a loop", is_limit=True) from error
    except TooManyStepsError as error:
        raise UnusableSchemaError("its references multiply beyond what can be checked", is_limit=True) from error
    except (Unresolvable, UnknownType, TypeError, AttributeError, ValueError, ArithmeticError, LookupError) as error:
        raise UnusableSchemaError("it is not a valid schema, or has a `$ref` that does not resolve") from error


def errors_in(value: Any, validator: Any, size: int) -> list[Any]:
    """jsonschema's errors for a plain value made of `size` values. Raises `UnusableSchemaError`."""
    token = steps_left.set([_BASE_STEPS + _STEPS_PER_VALUE * size])
    try:
        with _blaming_the_schema():
            return list(islice(validator.iter_errors(value), _MOST_ERRORS))
    finally:
        steps_left.reset(token)


def mismatches(node: Node, validator: Any, name: str = "", *, is_bundled: bool = False) -> list[Mismatch]:
    """`name` is what messages call the value. Raises `UnusableSchemaError`."""
    from jsonschema.exceptions import best_match

    errors = errors_in(node.plain(), validator, sum(1 for _ in node.walk()))
    found: dict[tuple[Span, object], Mismatch] = {}
    with _blaming_the_schema():
        # A value of the wrong type fails its `enum` too, which is one mistake.
        for error in sorted((best_match([error]) for error in errors), key=lambda error: error.validator != "type"):
            for mismatch in _explain(node, error, name, is_bundled):
                problem = mismatch.problem
                found.setdefault((problem.span, mismatch.keyword in ("type", "enum") or problem.message), mismatch)
    return sorted(found.values(), key=lambda mismatch: (mismatch.problem.span, mismatch.problem.message))


def described(node: Node) -> str:
    """A value in a few words."""
    return {"map": "an object", "list": "a list", "null": "null"}.get(
        node.kind
    ) or f"the {node.kind} {quoted(node.raw)}"


def _explain(root: Node, error: Any, label: str, is_bundled: bool) -> Iterator[Mismatch]:
    steps, keyword, wanted = tuple(error.absolute_path), str(error.validator), error.validator_value
    node = root.at(steps) or root
    trail = label + "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    name = quoted(trail.lstrip(".")) if trail else ""
    subject = name or "The top level"
    span = node.short_span
    if keyword == "required" and isinstance(wanted, list):
        missing = listed(quoted(key) for key in wanted if not node.get(key))
        yield Mismatch(Problem(f"{subject} lacks the required {missing}.", span, f"Add {missing}."), keyword, steps)
    elif isinstance(error.cause, ForbiddenKeysError):
        known, extras = error.schema.get("properties", {}), set(error.cause.args)
        for key in (key for key, _ in node.pairs if key.raw in extras):
            advice = did_you_mean(key.raw, islice(known, _MOST_COMPARED)) or "Remove it."
            message = f"{quoted(key.raw)} is not a known key{name and f' of {name}'}."
            yield Mismatch(Problem(message, key.span, advice), keyword, (*steps, key.raw))
    elif keyword == "type":
        kinds = listed(map(quoted, [wanted] if isinstance(wanted, str) else wanted), "or")
        actual = described(node) if node.raw or node.kind != "null" else "empty"
        message = f"{subject} is {actual}, but its type must be {kinds}."
        yield Mismatch(Problem(message, span, f"Give a value of type {kinds}."), keyword, steps)
    elif keyword in ("enum", "const"):
        choices = wanted if keyword == "enum" else [wanted]
        advice = did_you_mean(node.raw, map(str, choices)) or f"Use {listed(map(quoted, choices[:12]), 'or')}."
        message = f"{subject} is {quoted(error.instance)}, which is not allowed."
        yield Mismatch(Problem(message, span, advice), keyword, steps)
    else:
        wrong, remedy = _requirement(node, error, is_bundled)
        purpose = error.schema.get("description") if isinstance(error.schema, dict) else None
        advice = purpose if isinstance(purpose, str) else remedy
        yield Mismatch(Problem(f"{subject} {wrong}.", span, advice), keyword, steps)


def _requirement(node: Node, error: Any, is_bundled: bool) -> tuple[str, str]:
    """What the value does wrong, with the limit or the form that it must keep to; and the remedy."""
    keyword, wanted = str(error.validator), error.validator_value
    if noun := _COUNTED.get(keyword[3:]):
        bound = f"{'at least' if keyword.startswith('min') else 'at most'} {wanted:,}"
        if not error.instance:
            return f"is empty, and must have at least {counted(wanted, noun)}", "Fill it in."
        return f"has {counted(len(error.instance), noun)}, and must have {bound}", f"Give it {bound}."
    if keyword in _COMPARISONS:
        # In draft-04, a flag beside the bound makes it exclusive.
        exclusive = f"exclusive{keyword.capitalize()}"
        bound = f"{_COMPARISONS[exclusive if error.schema.get(exclusive) is True else keyword]} {wanted}"
        return f"is {quoted(node.raw)}, and must be {bound}", f"Give a number that is {bound}."
    if keyword == "pattern":
        value = quoted(error.instance) if error.instance.strip() else "blank"
        if error.instance != error.instance.strip() != "":
            value += " with white space round it"
        if is_bundled and "description" in error.schema:
            return f"is {value}, which does not have the required form", ""  # Our description says it in words.
        return f"is {value}, and must match {quoted(wanted, 200)}", "Change it so that it matches the pattern."
    if keyword == "uniqueItems":
        return "has the same item twice, and each must be unique", "Remove the repeat."
    detail = error.message if len(error.message) < 160 else f"it fails `{keyword}`"
    return f"does not fit the schema: {detail}", "Change the value so that it fits the schema."
