"""Whether the steps feed each other, and whether retries, fallbacks and degradation can be reached."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from skill_lint.executor.audit.results import Observation, said
from skill_lint.executor.audit.synthetic import SyntheticRun
from skill_lint.executor.contracts import StepContract
from skill_lint.executor.events import RunError
from skill_lint.executor.feeding import Feed, fed
from skill_lint.executor.loaded_skills import LoadedSkill
from skill_lint.executor.results import Run
from skill_lint.executor.runner import Runner
from skill_lint.gates.notices import HOPELESS
from skill_lint.text.patterns import pattern
from skill_lint.text.problem import Problem
from skill_lint.text.wording import counted, listed, quoted

_LEVEL = pattern(r"(?im)(?:^\|[ *]{0,4}(?:level |L)?|\blevel )([1-9])\b")
_FAILING: Sequence[Any] = ({"error": "execution"},)


class ProtocolProbe:
    """The gates are left out of these runs, so that what they make of synthetic data hides nothing."""

    def __init__(self, synthetic: SyntheticRun) -> None:
        self._synthetic, self._plan = synthetic, synthetic.plan
        self._runner = self._runner_with()
        self._steps = list(self._plan.steps.values())
        self._run = synthetic.play(self._runner, {})

    def steps(self) -> Iterator[Observation]:
        plan, errors = self._plan, [error for error in self._run.errors if error.code != "CRITICAL_STEP_FAILED"]
        unmade = {skill.name for skill in self._synthetic.unmade}
        yield from self._missing_steps()
        for skill in dict.fromkeys((*(step.name for step in self._steps), plan.lead.name)):
            own = [error for error in errors if error.subject == skill]
            loaded = next(each for each in plan.performers.values() if each.name == skill)
            if forbidden := _required_and_forbidden(loaded.gives):
                message = f"Its output schema both requires and forbids {forbidden}, so no output can fit it."
                yield Observation("defect", skill, self._at(loaded, message, loaded.gives))
            elif skill in unmade:
                yield said("unchecked", skill, "No value could be made up for its output schema.")
            elif forbidden := _required_and_forbidden(loaded.takes):
                message = f"Its input schema both requires and forbids {forbidden}, so no input can fit it."
                yield Observation("defect", skill, self._at(loaded, message))
            elif _takes_what_it_gives(loaded):
                message = "Its input schema is its output schema, so it requires what it has yet to make."
                message += f" {own[0].message}" if own else ""
                yield Observation(
                    "warning", skill, self._at(loaded, message)._replace(help="Give it an input schema of its own.")
                )
            elif own:
                yield Observation(
                    "defect" if self._is_sure(loaded, own[0]) else "warning", skill, self._at(loaded, own[0].message)
                )
            elif skill in self._synthetic.unfed:
                yield self._unfed(loaded)
            elif skill in plan.steps:
                yield self._fed(loaded)

    def paths(self) -> Iterator[Observation]:
        yield from self._fallbacks()
        if self._run.status != "success":
            yield said("unchecked", "all", "A run with no trouble does not succeed, so no retry or level was tried.")
            return
        first, attempts = self._steps[0], self._synthetic.attempts()
        if self._plan.policy.attempts["timeout"] > 1:
            run = self._play({first.name: [{"error": "timeout"}, *attempts[first.name]]})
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
            elif edge and step.name in self._run.attempts:
                run, spare = self._play({step.name: _FAILING}), step.performers[1].name
                told = f"{quoted(spare)} stands in for {quoted(step.name)}"
                yield self._reached("fallback", run, spare in run.attempts and run.status != "failed", told, spare)

    def _missing_steps(self) -> Iterator[Observation]:
        edges = self._plan.repository.graph.edges_from(self._plan.lead.vertex)
        lost = [edge for edge in edges if not edge.target and edge.kind != "fallback" and edge.certainty != "possible"]
        for name in dict.fromkeys(edge.name for edge in lost):
            edge = min((each for each in lost if each.name == name), key=lambda each: each.certainty)
            message = f"The orchestrator names {quoted(name)}, but no skill here has that name, so it never runs."
            problem = Problem(message, edge.span, "Add it, or correct the name.", edge.path)
            yield Observation("defect" if edge.certainty == "certain" else "warning", name, problem)

    def _is_sure(self, skill: LoadedSkill, error: RunError) -> bool:
        """A user may write another request than ours, and the orchestrator may add to its result."""
        if error.code not in ("INVALID_INPUT", "INVALID_OUTPUT"):
            return True
        names = list(self._plan.steps)
        if skill.name not in names or not skill.takes or self._synthetic.unmade:
            return False
        earlier = self._steps[: names.index(skill.name)]
        feeds = [Feed(step.stages, self._synthetic.outputs[step.name], True) for step in earlier]
        value = fed(skill.takes, {}, {}, feeds)
        return any(mismatch.steps for mismatch in skill.takes.mismatches(value))

    def _fed(self, skill: LoadedSkill) -> Observation:
        if skill.name not in self._run.attempts:
            return said("unchecked", skill.name, "The run stopped before it, or its route left it out.")
        if skill.takes:
            return said("ok", skill.name, "The request and the earlier outputs fit its input schema.")
        return said("unchecked", skill.name, "It loads and runs, but has no input schema to hold its input to.")

    def _unfed(self, skill: LoadedSkill) -> Observation:
        earlier = [step.performers[0] for step in self._steps[: list(self._plan.steps).index(skill.name)]]
        is_closed = all(each.gives and each.gives.shape.closed_by for each in earlier)
        names = listed(map(quoted, self._synthetic.unfed[skill.name]))
        verb = "can give" if is_closed else "declares"
        message = f"It requires {names}, which neither the request nor an earlier step {verb}."
        problem = self._at(skill, message)._replace(help="Declare it in an earlier output schema, or in the request's.")
        return Observation("defect" if is_closed else "warning", skill.name, problem)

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
                    run = self._synthetic.play(self._runner_with(gate.id), {last: [spoilt]})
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
            run = self._play(steps)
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
        return Observation(
            "defect" if is_sure else "warning",
            subject,
            self._at(self._plan.lead, f"Not reached: {told[0].lower()}{told[1:]}. {why}"),
        )

    def _play(self, steps: Mapping[str, Sequence[Any]]) -> Run:
        return self._synthetic.play(self._runner, steps)

    def _runner_with(self, kept: str = "") -> Runner:
        return Runner(self._plan.repository, {name: lambda _: None for name in self._plan.gates if name != kept})

    def _at(self, skill: LoadedSkill, message: str, contract: StepContract | None = None) -> Problem:
        contract = contract or skill.takes
        if contract and contract.schema.path and skill is not self._plan.lead:
            return Problem(message, contract.schema.span, path=contract.schema.path)
        return Problem(message, skill.vertex.span, path=skill.vertex.path)


def _takes_what_it_gives(skill: LoadedSkill) -> bool:
    takes, gives = skill.takes, skill.gives
    return bool(takes and gives and takes.schema.key == gives.schema.key and takes.shape.required)


def _required_and_forbidden(contract: StepContract | None) -> str:
    shape = contract.shape if contract else None
    names = [name for name in shape.required if name not in shape.properties] if shape and shape.closed_by else []
    return listed(map(quoted, names)) if names else ""
