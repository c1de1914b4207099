"""Edits to a JSON or YAML file that leave every other byte alone."""

from skill_lint.api import Edit, Node, Source
from skill_lint.toolkit import splices


def replacement(source: Source, node: Node, text: str) -> Edit | None:
    """Give a scalar another value, in the same quotes. None where that cannot be done with certainty."""
    splice = splices.replacement(source, node, text)
    return Edit(*splice) if splice else None
