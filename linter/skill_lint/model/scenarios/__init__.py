"""Scenario files, read and checked."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skill_lint.model.repository import Repository


class ScenarioIndex:
    def __init__(self, repository: "Repository") -> None:
        self._repository = repository
