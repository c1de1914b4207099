"""A value that users can set for one rule."""

from typing import Generic, TypeVar

Value = TypeVar("Value")


class Option(Generic[Value]):
    """The default also fixes the type: a boolean, a number, a string or a tuple of strings."""

    def __init__(self, name: str, default: Value, description: str, *, strict: Value | None = None) -> None:
        self.name = name
        self.default = default
        self.description = description
        self.strict = default if strict is None else strict
        self.rule_id = ""
