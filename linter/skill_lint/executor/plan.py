"""All that the runs of one skill share, worked out once: its steps, what each waits for, and its gates."""

from collections.abc import Mapping
from typing import NamedTuple

from skill_lint.executor.contracts import StepContract
from skill_lint.executor.loaded_skills import LoadedSkill, load_contracts, load_performer
from skill_lint.gates.load import derived_checks, load_rubric
from skill_lint.gates.types import DerivedCheck, Gate
from skill_lint.model.gates.contradictions import contradictions, double_meanings
from skill_lint.model.gates.declarations import Declarations
from skill_lint.model.gates.material import GateFunction
from skill_lint.model.graph.types import Vertex
from skill_lint.model.inputs import first_not_utf8
from skill_lint.model.repository import Repository
from skill_lint.model.scenarios.targets import ScenarioTarget
from skill_lint.model.scenarios.types import ScenarioError
from skill_lint.model.skills import Member
from skill_lint.text.problem import Problem


class Step(NamedTuple):
    """`performers` are the step's own skill and then its fallback skills. `needs` names earlier steps, in order."""

    name: str
    performers: tuple[LoadedSkill, ...]
    needs: tuple[str, ...]
    stages: tuple[str, ...]
    is_critical: bool


class RunPlan:
    """Raises `ScenarioError` for a dependency cycle, and `GateError` for a malformed gates file."""

    def __init__(self, repository: Repository, target: ScenarioTarget, functions: Mapping[str, GateFunction]) -> None:
        if cycle := target.cycle:
            message = f"The dependencies form a cycle, so no step can be first: {' -> '.join(cycle.names)}."
            raise ScenarioError(Problem(message, cycle.edges[0].span, "Remove one of them.", cycle.edges[0].path))
        self.repository = repository
        self.target = target
        self.rubric = load_rubric(repository, target.harness, functions)
        vertices = dict.fromkeys((target.lead, *target.performers.values()))
        self.performers = {vertex: load_performer(repository, target, vertex) for vertex in vertices}
        contracts = (each for skill in self.performers.values() for each in (skill.takes, skill.gives) if each)
        schemas = (schema.path for contract in contracts for schema in contract.schema.reached())
        if problem := first_not_utf8(repository, (*(vertex.path for vertex in vertices), *schemas)):
            raise ScenarioError(problem)
        self.policy = repository.settings.executor
        self._declared_retries = Declarations(repository, target.harness).retries
        self.retries = None if repository.settings.has_gate_retries else next(iter(self._declared_retries), None)
        if self.retries and self.retries.reading.params:
            self.policy = self.policy._replace(gate_retries=self.retries.reading.params["retries"])
        self.lead = self.performers[target.lead]
        self.steps: dict[str, Step] = {}
        self._dependencies = {step: self._declared_needs(step) for step in target.steps}
        for vertex in target.steps:
            self.steps[vertex.name] = self._step(vertex)
        is_whole = target.lead.harness is None or target.lead.member is target.harness.orchestrator
        self.final_gates = [gate for gate in self.rubric.final_gates if is_whole or gate.step in self.steps]
        own = (gate for name in self.steps for phase in ("pre", "post") for gate in self.rubric.step_gates(name, phase))
        self.gates: dict[str, Gate] = {gate.id: gate for gate in (*own, *self.final_gates)}

    def derived(self) -> dict[str, list[DerivedCheck]]:
        """What was read from the skill's text, by gate, and under `retries`."""
        found = {name: gate.derivations for name, gate in self.gates.items() if gate.derivations}
        found |= {"retries": (self.retries,)} if self.retries else {}
        return {name: derived_checks(self.repository, derivations) for name, derivations in found.items()}

    def inconsistencies(self) -> list[Problem]:
        """Where the skill, its gates files and the settings say different things."""
        repository, harness = self.repository, self.target.harness
        found = [*double_meanings(repository, harness), *contradictions(repository, harness)]
        count = self.policy.gate_retries
        ruling = (
            f"Earlier, {self.retries.reading.said}" if self.retries else f"The settings have `gate-retries = {count}`"
        )
        for reading, path, span in self._declared_retries:
            if reading.params != {"retries": count}:
                found.append(
                    Problem(f"{ruling}, but here the skill says: {reading.said}.", span, "Make the two agree.", path)
                )
        return found

    def tool_contracts(self, name: str) -> tuple[StepContract | None, StepContract | None]:
        """The schemas of a tool's arguments and of its result."""
        tool = self.repository.graph.tools(self.target.harness.folder).by_name.get(name)
        if tool is None:
            return None, None
        contracts, _ = load_contracts(self.repository, Member(name, frozenset((name,)), None, None, tool.fields))
        schemas = (schema.path for contract in contracts.values() for schema in contract.schema.reached())
        if problem := first_not_utf8(self.repository, schemas):
            raise ScenarioError(problem)
        return contracts.get("input"), contracts.get("output")

    def _declared_needs(self, step: Vertex) -> set[str]:
        needed = set(self.repository.graph.load_order(step).steps).intersection(self.target.steps)
        return {other.name for other in needed if other is not step}

    def _step(self, vertex: Vertex) -> Step:
        performers = tuple(self.performers[each] for each in (vertex, *self.target.stand_ins(vertex)))
        is_last, marked = vertex is self.target.steps[-1], vertex.member.fields.get("critical")
        stages = tuple(sorted(self.repository.schemas.stage_names(vertex.member)))
        needs = tuple(self.steps) if is_last else self._needs(vertex, performers)
        return Step(vertex.name, performers, needs, stages, is_last or bool(marked and marked.node.value is True))

    def _needs(self, vertex: Vertex, performers: tuple[LoadedSkill, ...]) -> tuple[str, ...]:
        """A step waits for every earlier one, unless the harness says which it depends on."""
        if self.rubric.step_gates(vertex.name, "pre"):
            return tuple(self.steps)
        number, is_declared = vertex.member.number("step"), any(self._dependencies.values())
        needed = set(self._dependencies[vertex])
        for earlier in self.steps.values():
            is_beside = is_declared or (number is not None and number == earlier.performers[0].member.number("step"))
            if not is_beside or any(_is_tied(performer, earlier) for performer in performers):
                needed.add(earlier.name)
        implied: set[str] = set()
        for name in reversed(self.steps):
            # A step's needs hold their own needs already.
            if name in needed and name not in implied:
                implied.update(self.steps[name].needs)
        return tuple(name for name in self.steps if name in needed or name in implied)


def _is_tied(performer: LoadedSkill, earlier: Step) -> bool:
    """Whether the earlier step may feed the performer's input schema, or may call on the same skill."""
    if any(performer is other for other in earlier.performers):
        return True
    if not performer.takes:
        return False
    wanted, gives = {*performer.takes.shape.properties, *performer.takes.shape.required}, earlier.performers[0].gives
    if gives is None or gives.shape.is_conditional:
        return bool(wanted)
    return not wanted.isdisjoint((*earlier.stages, *gives.shape.properties))
