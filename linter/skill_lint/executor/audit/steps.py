"""Whether each step's output feeds the next."""

from collections.abc import Iterator

from skill_lint.executor.audit.results import Observation, said
from skill_lint.executor.audit.synthetic import SyntheticRun
from skill_lint.executor.contracts import StepContract
from skill_lint.executor.events import RunError
from skill_lint.executor.feeding import Feed, fed
from skill_lint.executor.loaded_skills import LoadedSkill
from skill_lint.text.problem import Problem
from skill_lint.text.wording import listed, quoted


class StepProbe:
    def __init__(self, synthetic: SyntheticRun) -> None:
        self._synthetic, self._plan = synthetic, synthetic.plan
        self._steps = list(self._plan.steps.values())
        self._run = synthetic.untroubled

    def observations(self) -> Iterator[Observation]:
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
        if skill.takes and (failed := self._synthetic.failed_before(skill.name)):
            return said("unchecked", skill.name, f"{quoted(failed)} fails before it, which excuses what it lacks.")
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
