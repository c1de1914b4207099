"""Who calls and depends on whom."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skill_lint.model.repository import Repository


class Graph:
    def __init__(self, repository: "Repository") -> None:
        self._repository = repository
