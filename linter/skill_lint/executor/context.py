"""What the stages of one run share."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from skill_lint.executor.events import Journal, RunError
from skill_lint.executor.plan import RunPlan
from skill_lint.executor.step_results import StepResultSource
from skill_lint.executor.token_budget import TokenBudget
from skill_lint.executor.tools import Toolbox
from skill_lint.gates.judge import Judge
from skill_lint.gates.types import Gate, Judgement
from skill_lint.model.gates.material import Material
from skill_lint.model.scenarios.types import Scenario
from skill_lint.settings.tables import ExecutorSettings

Confirm = Callable[[str], bool]
_LIMITS = ("available_tools", "token_budget")


class Context(NamedTuple):
    """`taken` counts each skill's attempts. Steps that run together never share a skill."""

    scenario: Scenario
    plan: RunPlan
    policy: ExecutorSettings
    language: str
    supply: StepResultSource
    toolbox: Toolbox
    confirm: Confirm | None
    allowance: TokenBudget | None
    taken: Counter[str]
    verdicts: Judge

    @property
    def is_strict(self) -> bool:
        return bool(self.scenario.values.get("strict"))

    @property
    def request(self) -> Mapping[str, Any]:
        return {**self.scenario.request, "language": self.language}

    def offers(self, skill: str, level: int) -> dict[str, Any]:
        """The request as the standard envelopes spell it."""
        limits = {key: value for key, value in self.scenario.values.items() if key in _LIMITS}
        context = {"language": self.language, "degradation_level": level, **limits}
        offers = {"skill_name": skill, "context": context, "degradation_level": level}
        return {**offers, "user_input": self.request["query"]} if "query" in self.request else offers

    def judge(self, gate: Gate, material: Material, journal: Journal) -> Judgement:
        journal.emit("before_gate", gate.id, gate.description or "Judging.")
        judgement = self.plan.rubric.judge(gate, material, self.verdicts)
        if judgement.status == "failed":
            journal.emit("gate_failure", gate.id, judgement.message, line=judgement.line)
        journal.emit("after_gate", gate.id, judgement.message, status=judgement.status, line=judgement.line)
        return judgement

    def give_up(self, gate: Gate, judgement: Judgement, journal: Journal) -> None:
        """For a gate that still fails when nothing more can be done about it."""
        message = f"The gate {gate.id} still fails. {judgement.message}"
        journal.error(gate.id, RunError("GATE_FAILED", "gate", message, {"gate": gate.id}, recoverable=False))
        journal.degrade(self.policy.degradation.failed_gate, gate.id, "a gate still fails")
