"""Choose the skill for a scenario that names none."""

from collections.abc import Sequence
from typing import NamedTuple

from skill_lint.model.graph.types import Vertex
from skill_lint.model.repository import Repository
from skill_lint.resolver.ranking import Embedder, Resolver


class Choice(NamedTuple):
    """`reason` is a sentence that says why this skill was chosen, or why none was."""

    skill: Vertex | None
    reason: str


def choose_skill(
    repository: Repository, query: str, skills: Sequence[Vertex], embedder: Embedder | None = None
) -> Choice:
    ranking = Resolver(repository, skills, embedder).rank(query)
    return Choice(ranking.winner.skill if ranking.winner else None, ranking.verdict)
