"""JMESPath expressions, checked before they are used."""

from collections.abc import Iterator
from math import prod
from typing import Any

from skill_lint.text.wording import counted, quoted

_MOST_COPIES = 10_000


def expression_fault(expression: str) -> str | None:
    """Why an expression cannot be evaluated. The library finds a bad function only once data reaches it."""
    import jmespath
    from jmespath.exceptions import IncompleteExpressionError, JMESPathError

    try:
        parts = list(parts_of(jmespath.compile(expression).parsed))
    except IncompleteExpressionError:
        return "it ends too early"
    except JMESPathError as error:
        return (
            f"it cannot be read at character {getattr(error, 'lex_position', getattr(error, 'lexer_position', 0)) + 1}"
        )
    except (RecursionError, ValueError):
        return "it is too large"
    if prod(len(part["children"]) for part in parts if part["type"].startswith("multi_select")) > _MOST_COPIES:
        return "it multiplies the data too many times"
    return next(filter(None, (_call_fault(part) for part in parts if part["type"] == "function_expression")), None)


def parts_of(tree: Any) -> Iterator[dict[str, Any]]:
    """Each node of a parsed expression, from left to right."""
    if isinstance(tree, dict):
        yield tree
        for child in tree["children"]:
            yield from parts_of(child)


def _call_fault(call: dict[str, Any]) -> str | None:
    from jmespath.functions import Functions

    function = Functions.FUNCTION_TABLE.get(call["value"])
    if function is None:
        return f"there is no function {quoted(call['value'])}"
    signature, given = function["signature"], len(call["children"])
    if given < len(signature) or (given > len(signature) and not signature[-1].get("variadic")):
        return f"{quoted(call['value'])} takes {counted(len(signature), 'argument')}"
    return None
