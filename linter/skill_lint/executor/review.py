"""Put the report through the gates, mend what can be mended, and judge the final text."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from skill_lint.executor.context import Context
from skill_lint.executor.events import Journal
from skill_lint.executor.steps import StepRun, material_of
from skill_lint.gates.notices import HOPELESS, with_notice
from skill_lint.gates.types import Decider, Gate, Judgement
from skill_lint.model.gates.material import Material

SPARED = "The run stopped before this gate."
GateStatus = Literal["passed", "fixed", "failed", "unchecked"]


class GateResult(NamedTuple):
    """`message` is the evidence, and `line` its place in the final report."""

    status: GateStatus
    message: str
    line: int | None = None
    decided_by: Decider | None = None


class GateReview:
    def __init__(self, context: Context, runs: Mapping[str, StepRun], journal: Journal) -> None:
        self._context = context
        self._runs = runs
        self._journal = journal
        self._dispatches: Counter[str] = Counter()
        self._latest: dict[str, tuple[Material, Judgement]] = {}
        self.material = material_of(context, runs)
        self.report = self.material.report

    def mend(self) -> None:
        """New content is judged from the first gate again, since the repairs were made to the old."""
        while self._pass_ends_in_dispatch():
            self.material = material_of(self._context, self._runs)
            if self._journal.level == HOPELESS or any(run.ending != "done" for run in self._runs.values()):
                return

    def conclude(self, *, is_halted: bool) -> dict[str, GateResult]:
        """Every gate is judged on the text that is delivered, with its notice. A halted run has only its steps'."""
        context, journal, body = self._context, self._journal, self.material.report
        gates = context.plan.gates
        spared: set[str] = set()
        if is_halted or journal.level == HOPELESS:
            reached = {event.subject for event in journal.events if event.name == "after_gate"}
            spared = {gate.id for gate in context.plan.final_gates} | (gates.keys() - reached)
        if journal.level == HOPELESS:
            self.material = self.material._replace(report=None)
        judged = {name: self._judgement(gate, spared) for name, gate in gates.items()}
        failed = [name for name, judgement in judged.items() if judgement.status == "failed"]
        for name in failed:
            context.give_up(gates[name], judged[name], journal)
        self.report = with_notice(body, journal.level, context.language, failed) if journal.level else body
        if self.material.report is not None and self.report != body:
            self.material = self.material._replace(report=self.report)
            judged = {name: self._judgement(gate, spared) for name, gate in gates.items()}
        once_failed = {event.subject for event in journal.events if event.name == "gate_failure"}
        return {
            name: GateResult("fixed" if status == "passed" and name in once_failed else status, message, line, decider)
            for name, (status, message, line, decider) in judged.items()
        }

    def _judgement(self, gate: Gate, spared: set[str]) -> Judgement:
        if gate.id in spared:
            return Judgement("unchecked", SPARED)
        run, latest = self._runs.get(gate.step or ""), self._latest.get(gate.id)
        if run and gate.id in run.judgements and not gate.function:  # A function may read the report too.
            return run.judgements[gate.id]
        if latest and latest[0] is self.material:
            return latest[1]
        return self._context.plan.rubric.judge(gate, self.material, self._context.verdicts)

    def _judge(self, gate: Gate) -> Judgement:
        judgement = self._context.judge(gate, self.material, self._journal)
        self._latest[gate.id] = (self.material, judgement)
        return judgement

    def _pass_ends_in_dispatch(self) -> bool:
        context = self._context
        for gate in context.plan.final_gates:
            judgement = self._repaired(gate, self._judge(gate))
            if judgement.status != "failed":
                continue
            responsible = self._responsible(gate)
            if responsible and self._dispatches[gate.id] < context.policy.gate_retries:
                self._dispatches[gate.id] += 1
                self._journal.emit("note", gate.id, f"Dispatching `{responsible.step.name}` again.")
                if responsible.dispatch_again(self._journal, f"{gate.id}: {judgement.message}", self.material.report):
                    return True
                self._dispatches[gate.id] = context.policy.gate_retries
            if context.is_strict:
                break
        return False

    def _repaired(self, gate: Gate, judgement: Judgement) -> Judgement:
        context = self._context
        if judgement.status != "failed" or not context.policy.repairs:
            return judgement
        mended = context.plan.rubric.repair(gate, self.material)
        if mended is None:
            return judgement
        self._journal.emit("note", gate.id, "Repaired the report.")
        self.material = self.material._replace(report=mended)
        return self._judge(gate)

    def _responsible(self, gate: Gate) -> StepRun | None:
        """The gate's own step, else the one that wrote the report. A step that gave nothing is not asked again."""
        able = {name: run for name, run in self._runs.items() if run.product}
        if gate.step or gate.phase == "pre":
            return able.get(gate.step or "") if gate.phase == "post" else None
        authors = [run for run in able.values() if run.product and run.product.report is not None]
        return next(reversed(authors or list(able.values())), None)
