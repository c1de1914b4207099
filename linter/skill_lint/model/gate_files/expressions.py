"""JMESPath expressions, checked before they are used."""

from collections.abc import Iterator
from typing import Any

from skill_lint.text.wording import counted, quoted


def expression_fault(expression: str) -> str | None:
    """Why an expression cannot be evaluated. The library finds a bad function only once data reaches it."""
    import jmespath
    from jmespath.exceptions import IncompleteExpressionError, JMESPathError

    try:
        calls = [
            part for part in parts_of(jmespath.compile(expression).parsed) if part["type"] == "function_expression"
        ]
    except IncompleteExpressionError:
        return "it ends too early"
    except JMESPathError as error:
        return (
            f"it cannot be read at character {getattr(error, 'lex_position', getattr(error, 'lexer_position', 0)) + 1}"
        )
    except (RecursionError, ValueError):
        return "it is too large"
    return next(filter(None, map(_call_fault, calls)), None)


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
