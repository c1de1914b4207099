"""The quality gates that skills declare."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skill_lint.model.repository import Repository


class GateIndex:
    def __init__(self, repository: "Repository") -> None:
        self._repository = repository
