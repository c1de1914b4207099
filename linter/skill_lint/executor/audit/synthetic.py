"""A whole run that is made up: the request, the output of each step, and the report."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any

from skill_lint.executor.audit.report import synthetic_report
from skill_lint.executor.audit.values import made_up
from skill_lint.executor.loaded_skills import LoadedSkill
from skill_lint.executor.plan import RunPlan, Step
from skill_lint.executor.results import Run
from skill_lint.executor.runner import Options, Runner
from skill_lint.gates.reading.report import read_report
from skill_lint.model.gates.material import Material
from skill_lint.model.scenarios.types import ScenarioError
from skill_lint.model.schemas.schema import Schema
from skill_lint.syntax.data import parse_data
from skill_lint.text import paths
from skill_lint.text.problem import Problem
from skill_lint.text.source import Source

QUERY = "This is a synthetic request, which stands in for what a user would ask."

_OF_THE_RUN = ("query", "language", "skill_name", "degradation_level", "user_input")


class SyntheticRun:
    """Raises `ScenarioError` and `GateError`.

    `unfed` are the fields that a step requires and no earlier one declares, which the request is then given.
    `unmade` are the skills whose schema no value could be made for.
    """

    def __init__(self, plan: RunPlan) -> None:
        self.plan = plan
        for contract in (each for skill in plan.performers.values() for each in (skill.takes, skill.gives) if each):
            if not contract.schema.is_sound:
                schema, advice = contract.schema, "Run `skill-lint --select schemas` to see what is wrong with it."
                raise ScenarioError(
                    Problem("The schema cannot be used: it is not valid.", schema.span, advice, schema.path)
                )
        self.unfed: dict[str, list[str]] = {}
        self.unmade: list[LoadedSkill] = []
        self.request = {"query": QUERY, **dict(self._request_fields())}
        steps = list(plan.steps.values())
        self.outputs = {
            skill.name: self._output(skill, step, steps[index + 1 :])
            for index, step in enumerate(steps)
            for skill in step.performers
        }
        self.template_report = synthetic_report(plan.rubric)
        self.material = Material(self.template_report, "en", {name: self.outputs[name] for name in plan.steps})
        self._fit_to_checks()
        self.outputs |= self.material.outputs

    def attempts(self) -> dict[str, list[dict[str, Any]]]:
        last = list(self.plan.steps.values())[-1]
        writers = {skill.name for skill in last.performers}
        return {
            name: [{"output": output, **({"report": self.material.report} if name in writers else {})}]
            for name, output in self.outputs.items()
        }

    def play(self, runner: Runner, steps: Mapping[str, Sequence[Any]], request: Mapping[str, Any] | None = None) -> Run:
        """With these attempts in place of the steps' own."""
        scenario = {
            "skill": self.plan.lead.name,
            "input": request or self.request,
            "steps": {**self.attempts(), **steps},
            "expect": {"status": "success"},
        }
        path = paths.join(paths.parent(self.plan.lead.vertex.path), "synthetic.scenario.json")
        result = runner.run(parse_data(Source(path, json.dumps(scenario, indent=0))), Options()).result
        if result.run is None:
            raise ScenarioError(
                *(Problem(f.message, help=f.help, path=self.plan.lead.vertex.path) for f in result.faults)
            )
        return result.run

    def play_ungated(self, steps: Mapping[str, Sequence[Any]], kept_gate: str = "") -> Run:
        """The other gates are left out, so that what they make of synthetic data hides nothing."""
        silent = {name: lambda _: None for name in self.plan.gates if name != kept_gate}
        return self.play(Runner(self.plan.repository, silent), steps)

    @cached_property
    def untroubled(self) -> Run:
        return self.play_ungated({})

    def failed_before(self, step: str) -> str | None:
        """The first earlier step that fails though nothing troubles it."""
        failed = {error.subject for error in self.untroubled.errors}
        return next((name for name in takewhile(lambda other: other != step, self.plan.steps) if name in failed), None)

    def _request_fields(self) -> Iterator[tuple[str, Any]]:
        plan, given = self.plan, set(_OF_THE_RUN)
        takers = [plan.lead, *(step.performers[0] for step in plan.steps.values())]
        stages = {step.name: step.stages for step in plan.steps.values()}
        for index, skill in enumerate(takers):
            for name in (name for name in (skill.takes.shape.required if skill.takes else ()) if name not in given):
                later = [
                    each
                    for other in takers[index:]
                    if other.takes
                    for each in other.takes.shape.properties.get(name, ())
                ]
                found = made_up(later, {}, lambda _: True)
                if found:
                    yield name, found[0]
                given.add(name)
                if (
                    index > 1
                    and name != "context"
                    and not any(each.takes and name in each.takes.shape.properties for each in takers[:2])
                ):
                    self.unfed.setdefault(skill.name, []).append(name)
            if index:
                given.update(
                    stages[skill.name],
                    *((skill.gives.shape.properties, skill.gives.shape.required) if skill.gives else ()),
                )

    def _output(self, skill: LoadedSkill, step: Step, later: Sequence[Step]) -> Any:
        """One that the later steps accept too, as far as there is one: only then is a refusal the harness's fault."""
        shapes = [each.takes.shape for other in later for each in other.performers if each.takes]
        shapes += [self.plan.lead.gives.shape] if self.plan.lead.gives and self.plan.target.is_orchestrated else []
        own = skill.gives.shape.properties if skill.gives else {}
        wishes = [(name, each) for shape in shapes for name in own for each in shape.properties.get(name, ())]
        wishes += (
            ("", each)
            for shape in shapes
            for name in step.stages
            if name not in own
            for each in shape.properties.get(name, ())
        )
        if not (skill.gives or wishes):
            return f"This is the synthetic output of {skill.name}."
        found = self._fitting(skill, wishes)
        if not found and (found := self._fitting(skill, [])):
            granted: list[tuple[str, Schema]] = []
            for wish in wishes:
                if better := self._fitting(skill, [*granted, wish]):
                    found, granted = better, [*granted, wish]
        if not found:
            self.unmade.append(skill)
        return found[0] if found else {}

    def _fitting(self, skill: LoadedSkill, wishes: Sequence[tuple[str, Schema]]) -> tuple[Any] | None:
        """A wish is a schema for one field, or without a name for the whole."""
        gives, fields = skill.gives, dict[str, list[Schema]]()
        for name, schema in wishes:
            fields.setdefault(name, []).append(schema)
        schemas = [*([gives.schema] if gives else []), *fields.pop("", ())]
        return made_up(schemas, fields, lambda value: not (gives and gives.faults(value)))

    def _fit_to_checks(self) -> None:
        """Put in what each failing check looks for, where the template and the schemas allow it."""
        rubric = self.plan.rubric
        for gate in (gate for gate in self.plan.gates.values() if gate.check):
            if rubric.judge(gate, self.material).status == "failed":
                options = (each for each in rubric.mended(gate, self.material) if self._is_faithful(each))
                self.material = next(
                    (each for each in options if rubric.judge(gate, each).status != "failed"), self.material
                )

    def _is_faithful(self, material: Material) -> bool:
        old, new = (
            [part.title for part in read_report(each.report or "").parts if not part.parent]
            for each in (self.material, material)
        )
        contracts = (
            (self.plan.steps[name].performers[0].gives, value)
            for name, value in material.outputs.items()
            if name in self.plan.steps and value != self.material.outputs.get(name)
        )
        is_in_order = new[: len(old)] == old
        return is_in_order and not any(contract and contract.faults(value) for contract, value in contracts)
