"""Whether retries, fallbacks and degradation can be reached."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from skill_lint.executor.audit.results import Observation, said
from skill_lint.executor.audit.synthetic import SyntheticRun
from skill_lint.executor.results import Run
from skill_lint.gates.notices import HOPELESS
from skill_lint.text.patterns import pattern
from skill_lint.text.problem import Problem
from skill_lint.text.wording import counted, quoted

_LEVEL = pattern(r"(?im)(?:^\|[ *]{0,4}(?:level |L)?|\blevel )([1-9])\b")
_FAILING: Sequence[Any] = ({"error": "execution"},)


class ProtocolProbe:
    def __init__(self, synthetic: SyntheticRun) -> None:
        self._synthetic, self._plan = synthetic, synthetic.plan
        self._steps = list(self._plan.steps.values())
        self._run = synthetic.untroubled

    def observations(self) -> Iterator[Observation]:
        yield from self._fallbacks()
        if self._run.status != "success":
            yield said("unchecked", "all", "A run with no trouble does not succeed, so no retry or level was tried.")
            return
        first, attempts = self._steps[0], self._synthetic.attempts()
        if self._plan.policy.attempts["timeout"] > 1:
            run = self._synthetic.play_ungated({first.name: [{"error": "timeout"}, *attempts[first.name]]})
            yield self._reached("retry", run, run.status == "success", "A step that times out once is tried again")
        yield from self._gate_retries()
        yield from self._levels()

    def _fallbacks(self) -> Iterator[Observation]:
        for step in self._steps:
            edges = self._plan.repository.graph.edges_from(step.performers[0].vertex)
            edge = next((edge for edge in edges if edge.kind == "fallback"), None)
            if edge and len(step.performers) == 1:
                flaw = "is the step itself" if edge.target else "is no skill here"
                message = f"The fallback of {quoted(step.name)}, {quoted(edge.name)}, {flaw}, so nothing stands in."
                yield Observation("defect", "fallback", Problem(message, edge.span, "Name another skill.", edge.path))
            elif edge and (step.name not in self._run.attempts or self._synthetic.failed_before(step.name)):
                yield said("unchecked", "fallback", f"No sound run reaches {quoted(step.name)}, so none was tried.")
            elif edge:
                run, spare = self._synthetic.play_ungated({step.name: _FAILING}), step.performers[1].name
                told = f"{quoted(spare)} stands in for {quoted(step.name)}"
                found = self._reached("fallback", run, spare in run.attempts and run.status != "failed", told, spare)
                placed = found.problem._replace(span=edge.span, path=edge.path)
                yield found if found.status == "ok" else found._replace(problem=placed)

    def _gate_retries(self) -> Iterator[Observation]:
        """With the first damage that no repair mends."""
        plan, material, last = self._plan, self._synthetic.material, self._steps[-1].name
        for gate in (gate for gate in plan.final_gates if gate.step in (None, last) and not gate.function):
            for damage in plan.rubric.damages(gate, material):
                is_seen = (
                    damage.material.report != material.report
                    and plan.rubric.judge(gate, damage.material).status == "failed"
                )
                if is_seen and plan.rubric.repair(gate, damage.material) is None:
                    spoilt = {**self._synthetic.attempts()[last][0], "report": damage.material.report}
                    run = self._synthetic.play_ungated({last: [spoilt]}, gate.id)
                    retries = counted(plan.policy.gate_retries, "retry", "retries")
                    told = f"A report that keeps failing {gate.id} gets {retries}, and then a limitation notice"
                    yield self._reached("gate retry", run, run.attempts.get(last) == plan.policy.gate_retries + 1, told)
                    return

    def _levels(self) -> Iterator[Observation]:
        lead = self._plan.lead.member.skill
        document = self._plan.repository.document(lead.path) if lead else None
        sections = [each for each in document.sections if "degrad" in each.heading.text.lower()] if document else []
        declared = {
            int(level) for each in sections if document for level in _LEVEL.findall(document.source.slice(each.body))
        }
        first, attempts = self._steps[0], self._synthetic.attempts()
        spare = next((step for step in self._steps if not step.is_critical and len(step.performers) == 1), None)
        levels = self._plan.policy.degradation
        causes: dict[int, tuple[str, Mapping[str, Sequence[Any]]]] = {
            level: (
                f"{quoted(first.name)} reports it",
                {first.name: [{**attempts[first.name][0], "degradation": level}]},
            )
            for level in range(1, HOPELESS + 1)
        }
        if spare:
            causes[levels.missing_step] = f"{quoted(spare.name)} gives nothing", {spare.name: _FAILING}
        if not declared:
            yield said("unchecked", "levels", "The orchestrator declares no levels of degradation.")
        for level in sorted(declared):
            if level not in causes:
                yield said("unchecked", f"level {level}", f"The executor knows only the levels up to {HOPELESS}.")
                continue
            cause, steps = causes[level]
            run = self._synthetic.play_ungated(steps)
            is_reached = run.degradation == level and run.status == "degraded"
            yield self._reached(f"level {level}", run, is_reached, f"The run ends at this level when {cause}")

    def _reached(self, subject: str, run: Run, holds: bool, told: str, spare: str = "") -> Observation:
        new = (error for error in run.errors if error not in self._run.errors)
        refusals = [error for error in new if error.code.startswith(("INVALID_", "SKILL_"))]
        if holds and not refusals:
            return said("ok", subject, f"{told}.")
        why = (
            f"In {quoted(refusals[0].subject)}: {refusals[0].message}"
            if refusals
            else f"It ends {run.status}, at level {run.degradation}."
        )
        # Another value might fit, since a synthetic one is made to suit only the run with no trouble.
        is_sure = any(
            error.code == "SKILL_UNAVAILABLE" or error.subject == spare or "degradation_level`" in error.message
            for error in refusals[:1]
        )
        message, lead = f"Not reached: {told[0].lower()}{told[1:]}. {why}", self._plan.lead.vertex
        return Observation("defect" if is_sure else "warning", subject, Problem(message, lead.span, path=lead.path))
