"""Judge trigger tests by a skill's rank among those that are installed with it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skill_lint.model.bundles import Bundle, find_bundles
from skill_lint.model.descriptions import is_manual
from skill_lint.model.graph.types import Vertex
from skill_lint.model.repository import Repository
from skill_lint.resolver.ranking import Embedder, Match, Resolver
from skill_lint.resolver.trigger_files import TriggerTest
from skill_lint.text.wording import quoted


class TriggerResult(NamedTuple):
    """Skills that nothing tells apart share a rank. `rival` is the best of the others."""

    test: TriggerTest
    triggered: bool
    match: Match
    rank: int
    ranked: int
    rival: Match | None
    reason: str

    @property
    def passed(self) -> bool:
        return self.triggered == self.test.should_trigger


def judge_triggers(
    repository: Repository, tests: Sequence[TriggerTest], embedder: Embedder | None = None
) -> Iterator[TriggerResult]:
    resolvers: dict[frozenset[Vertex], Resolver] = {}
    by_skill: dict[Vertex, Resolver] = {}
    for test in tests:
        if test.skill not in by_skill:
            skills = _neighbours(repository, test.skill)
            if (key := frozenset(skills)) not in resolvers:
                resolvers[key] = Resolver(repository, skills, embedder)
            by_skill[test.skill] = resolvers[key]
        yield _judge(test, by_skill[test.skill])


def _neighbours(repository: Repository, skill: Vertex) -> list[Vertex]:
    """The skill and its competitors. An orchestrator does not compete with its own steps."""
    graph = repository.graph
    if skill.harness and skill.member.is_orchestrator:
        return [skill, *(other for other in graph.skills if other is not skill and other.member.is_orchestrator)]
    if skill.harness:
        return list(graph.members(skill.harness))
    bundles = repository.derived(_bundles_by_skill).get(skill.path, ())
    others = (graph.vertex(other) for each in bundles for other in each.skills if not is_manual(other.frontmatter))
    return list(dict.fromkeys((*others, skill)))


def _bundles_by_skill(repository: Repository) -> dict[str, list[Bundle]]:
    index: dict[str, list[Bundle]] = {}
    for bundle in repository.derived(find_bundles):
        for path in bundle.paths:
            index.setdefault(path, []).append(bundle)
    return index


def _judge(test: TriggerTest, resolver: Resolver) -> TriggerResult:
    matches, tuning, file = resolver.rank(test.query).matches, resolver.tuning, test.skill.member.skill
    match = next(match for match in matches if match.skill is test.skill)
    rival = next((other for other in matches if other is not match and other.score), None)
    rank = 1 + sum(other.strength > match.strength for other in matches)
    standing = f"ranks {rank} of {len(matches):,} with {match.score:.2f}"
    if file and is_manual(file.frontmatter) and match.reason != "name":
        triggered, reason = False, "only the user may start it"
    elif not match.score:
        triggered, reason = False, "matches nothing in the query"
    elif rank > tuning.trigger_rank and rival:
        triggered, reason = False, f"{standing}; {quoted(rival.skill.name)} leads with {rival.score:.2f}"
    elif match.score < tuning.trigger_floor:
        triggered, reason = False, f"{standing}, under the floor of {tuning.trigger_floor}"
    else:
        evidence = match.trigger or ", ".join(match.matched)
        triggered, reason = True, f"{standing}, on {quoted(evidence)}" if evidence else standing
    return TriggerResult(test, triggered, match, rank, len(matches), rival, reason)
