"""Damage a passing run in the ways that its gates exist to catch, and see which gates stay green."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from types import MappingProxyType
from typing import NamedTuple

from skill_lint.executor.plan import RunPlan
from skill_lint.gates.judge import Judge
from skill_lint.gates.types import Mutation
from skill_lint.model.gates.material import Material
from skill_lint.text.problem import Problem
from skill_lint.text.wording import listed, quoted

EVIDENCE_REMOVED = "remove the evidence that the judge quotes"
_MOST_COMPARED = 60


class Mutant(NamedTuple):
    gate: str
    damage: str
    survived: bool


class Mutations(NamedTuple):
    """`alike` says of each pair of gates whether each caught all the damage that was meant for the other."""

    mutants: Sequence[Mutant] = ()
    alike: Mapping[tuple[str, str], bool] = MappingProxyType({})


def mutate(plan: RunPlan, names: Sequence[str], material: Material, judge: Judge | None = None) -> Mutations:
    """For gates that did not fail. Nothing is repaired or dispatched again, which would hide whether they noticed."""
    rubric, mutants, caught = plan.rubric, [], dict[str, list[Mutation]]()
    for name in names:
        gate = plan.gates[name]
        for damage in rubric.damages(gate, material):
            is_noticed = rubric.notices(gate, damage)
            mutants.append(Mutant(name, damage.description, not is_noticed))
            if is_noticed and gate.check:
                caught.setdefault(name, []).append(damage)
        is_judged = judge and not gate.function and rubric.judge(gate, material, judge).decided_by == "judge"
        if judge and is_judged and (is_fooled := rubric.fools(judge, gate, material)) is not None:
            mutants.append(Mutant(name, EVIDENCE_REMOVED, is_fooled))

    def covers(name: str, other: str) -> bool:
        return all(rubric.notices(plan.gates[name], damage) for damage in caught[other])

    pairs = combinations([name for name in caught if not plan.gates[name].needs_judge][:_MOST_COMPARED], 2)
    return Mutations(mutants, {(one, other): covers(one, other) and covers(other, one) for one, other in pairs})


def twins(alike: Mapping[tuple[str, str], bool]) -> list[list[str]]:
    """The groups of gates that no damage told apart."""
    first: dict[str, str] = {}
    for one, other in (pair for pair, is_alike in alike.items() if is_alike):
        first.setdefault(other, first.setdefault(one, one))
    return [[name for name in first if first[name] == head] for head in dict.fromkeys(first.values())]


def twins_problem(plan: RunPlan, names: Sequence[str]) -> Problem:
    gate = plan.gates[names[-1]]
    message = (
        f"The gates {listed(map(quoted, names))} cannot be told apart: whatever damage fails one fails the others."
    )
    return Problem(message, gate.span, "Give each a check of its own, or none, so that a judge decides it.", gate.path)


def survivor_problem(plan: RunPlan, name: str, damage: str) -> Problem:
    gate = plan.gates[name]
    message = f"The gate {quoted(name)} stays green after this damage: {damage.rstrip('.')}."
    advice = "Tighten its check, so that it fails when the content is missing or wrong."
    if damage == EVIDENCE_REMOVED:
        advice = "Use a stricter judge, or word the gate so that less can pass it."
    return Problem(message, gate.span, advice, gate.path or plan.lead.vertex.path)
