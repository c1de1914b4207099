"""The expression of `-k`."""

from collections.abc import Callable

from skill_lint.text.patterns import pattern

_OPERATOR = pattern(r"([()]|(?<![^\s()])(?:and|or|not)(?![^\s()]))")
_MARKS = ("(", ")", "and", "or", "not")


def selector(expression: str) -> Callable[[str], bool]:
    """Phrases joined by `and`, `or`, `not` and brackets, in any case. What is no such expression is one phrase."""
    tokens = [token.strip() for token in _OPERATOR.split(expression) if token.strip()]

    def matches(text: str) -> bool:
        reader = _ExpressionReader(tokens, text.casefold())
        try:
            value = reader.either()
            reader.take("")
        except (ValueError, RecursionError):
            return expression.strip().casefold() in text.casefold()
        return value

    return matches


class _ExpressionReader:
    def __init__(self, tokens: list[str], text: str) -> None:
        self._pending = ["", *reversed(tokens)]
        self._text = text

    def take(self, wanted: str) -> None:
        if not self._skip(wanted):
            raise ValueError(wanted)

    def either(self) -> bool:
        value = self._both()
        while self._skip("or"):
            value |= self._both()
        return value

    def _both(self) -> bool:
        value = self._operand()
        while self._skip("and"):
            value &= self._operand()
        return value

    def _operand(self) -> bool:
        if self._skip("not"):
            return not self._operand()
        if self._skip("("):
            value = self.either()
            self.take(")")
            return value
        if self._pending[-1] in ("", *_MARKS):
            raise ValueError(self._pending[-1])
        return self._pending.pop().casefold() in self._text

    def _skip(self, token: str) -> bool:
        is_next = self._pending[-1] == token
        if is_next:
            self._pending.pop()
        return is_next
