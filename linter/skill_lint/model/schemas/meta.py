"""Hold a schema to the meta-schema of its draft, and say in plain words where it departs."""

from functools import cache
from typing import Any

from skill_lint.model.schemas.keywords import DRAFTS, HOLD_NAMED_SCHEMAS, HOLD_SCHEMAS, TYPES
from skill_lint.syntax.conformance import UnusableSchemaError, described, errors_in, validator_for
from skill_lint.syntax.nodes import Node
from skill_lint.text.problem import Problem
from skill_lint.text.wording import did_you_mean, listed, quoted

_TYPE_ALIASES = {"str": "string", "text": "string", "int": "integer", "float": "number", "double": "number"}
_TYPE_ALIASES |= {"bool": "boolean", "list": "array", "dict": "object", "map": "object", "none": "null"}
_EXPECTED = {"array": "a list", "boolean": "true or false", "integer": "a whole number", "object": "an object"}


@cache
def _meta_validator(draft: str) -> Any:
    return validator_for(validator_for({"$schema": DRAFTS[draft]}).META_SCHEMA)


def meta_problems(root: Node, draft: str) -> list[Problem]:
    """Each message is a clause, for the caller to put after the consequence."""
    try:
        errors = errors_in(root.plain(), _meta_validator(draft), sum(1 for _ in root.walk()))
    except UnusableSchemaError:
        return []
    found: dict[tuple[str | int, ...], Problem] = {}
    for error in (cause for each in errors for cause in _causes(each)):
        steps = tuple(error.absolute_path)
        if steps not in found:
            found[steps] = _explain(root.at(steps) or root, steps, error)
    return list(found.values())


def _causes(error: Any) -> list[Any]:
    """Where the meta-schema offers several forms, the errors of the form that the author came closest to."""
    causes = [cause for inner in error.context for cause in _causes(inner)]
    deeper = [cause for cause in causes if len(cause.absolute_path) > len(error.absolute_path)]
    specific = [cause for cause in causes if cause.validator in ("minItems", "uniqueItems")]
    return deeper or specific or causes[:1] or [error]


def _explain(node: Node, steps: tuple[str | int, ...], error: Any) -> Problem:
    span = node.short_span
    keyword, name = _position(steps)
    subject = quoted(name) if name else "the top level"
    if error.validator == "uniqueItems":
        seen: dict[str, Node] = {}
        again = next((item for item in node.items if seen.setdefault(repr(item.plain()), item) is not item), node)
        return Problem(f"{subject} lists {described(again)} twice", again.span, "Remove the repeat.")
    if error.validator == "minItems":
        return Problem(f"{subject} is an empty list", span, "Add an item, or remove the keyword.")
    if keyword == "type":
        wrong = f"{quoted(node.raw)} is not a JSON Schema type" if node.string else f"`type` holds {described(node)}"
        return Problem(wrong, span, _type_remedy(node))
    if keyword == "required" and node.kind == "boolean":
        remedy = "Remove it, and name the property in the `required` list of the object around it."
        return Problem(f"`required` is {quoted(node.raw)}, where a list of names is needed", span, remedy)
    if not keyword:
        example = f'`{{"type": "{node.raw}"}}`' if node.string in TYPES else 'an object, such as `{"type": "string"}`'
        is_misplaced = steps[-2:] == ("properties", "required") and node.kind == "list"
        remedy = "Move `required` out of `properties`, to stand beside it." if is_misplaced else f"Write {example}."
        return Problem(f"{subject} is {described(node)}, where a schema is needed", span, remedy)
    if error.validator == "type" and isinstance(error.validator_value, str):
        wanted = _EXPECTED.get(error.validator_value, f"a {error.validator_value}")
        return Problem(f"{subject} is {described(node)}, where {wanted} is needed", span, f"Give {wanted}.")
    return Problem(f"{subject} has a value that is not allowed: {error.message[:120]}", span, "Change the value.")


def _position(steps: tuple[str | int, ...]) -> tuple[str, str]:
    """The keyword that the steps end in, empty if they end where a schema belongs; and a name for the value."""
    keyword = name = ""
    for step in steps:
        if keyword in HOLD_NAMED_SCHEMAS:
            keyword, name = "", f"{keyword}.{step}"
        elif isinstance(step, int) or keyword:
            name = f"{name}[{step}]" if isinstance(step, int) else f"{name}.{step}"
        else:
            is_list = step in ("allOf", "anyOf", "oneOf", "prefixItems")
            keyword, name = "" if step in HOLD_SCHEMAS and not (is_list and step is steps[-1]) else step, step
    return keyword, name


def _type_remedy(node: Node) -> str:
    if node.kind == "null":
        return 'Put it in quotes: `"null"`.'
    if alias := _TYPE_ALIASES.get(node.raw.lower()):
        return f"Did you mean `{alias}`?"
    return did_you_mean(node.raw, TYPES) or f"Use {listed(map(quoted, sorted(TYPES)), 'or')}."
