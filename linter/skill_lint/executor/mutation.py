"""Damage a passing run in the ways that its gates exist to catch, and see which gates stay green."""

from collections.abc import Iterator
from typing import NamedTuple

from skill_lint.executor.plan import RunPlan
from skill_lint.executor.results import Run
from skill_lint.model.gates.material import Material


class Mutant(NamedTuple):
    gate: str
    damage: str
    survived: bool


def mutants(plan: RunPlan, run: Run, material: Material) -> Iterator[Mutant]:
    """Nothing is repaired or dispatched again, since that would hide whether the gate noticed."""
    for name, result in run.gates.items():
        if result.status in ("passed", "fixed"):
            gate = plan.gates[name]
            for damage in plan.rubric.damages(gate, material):
                yield Mutant(name, damage.description, plan.rubric.judge(gate, damage.material).status == "passed")
