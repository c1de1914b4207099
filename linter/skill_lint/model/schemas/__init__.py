"""The repository's JSON Schemas."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skill_lint.model.repository import Repository


class SchemaIndex:
    def __init__(self, repository: "Repository") -> None:
        self._repository = repository
