"""Run many scenarios, and sum up."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from skill_lint.executor.coverage import Coverage
from skill_lint.executor.evals import EvalOptions, EvalRun
from skill_lint.executor.events import EMPTY
from skill_lint.executor.mutation import survivor_problem, twins, twins_problem
from skill_lint.executor.plan import RunPlan
from skill_lint.executor.recording import record
from skill_lint.executor.results import Evaluation
from skill_lint.executor.runner import Fault, Options, Played, Runner, ScenarioResult
from skill_lint.executor.selection import Chosen
from skill_lint.gates.recordings import Recording
from skill_lint.gates.types import GateError
from skill_lint.model.evals import EvalCase
from skill_lint.model.inputs import recording_of
from skill_lint.model.scenarios.types import ScenarioError
from skill_lint.syntax.data import DataFile
from skill_lint.text import paths
from skill_lint.text.problem import Problem
from skill_lint.text.span import FILE_START
from skill_lint.text.wording import quoted


class RunOptions(NamedTuple):
    """What is to be done with each run besides judging it."""

    records: bool = False
    keeps_events: bool = False
    keeps_reports: bool = False
    fails_on_stale: bool = False


class SurvivingMutation(NamedTuple):
    """A gate that stayed green under one damage. `fault` says so, at the place where the gate is declared."""

    skill: str
    gate: str
    damage: str
    scenarios: Sequence[str]
    fault: Fault


class Suite:
    def __init__(self, runner: Runner, options: Options, wishes: RunOptions) -> None:
        self._runner = runner
        self.repository = runner.repository
        self.options = options
        self.wishes = wishes
        self.results: list[ScenarioResult] = []
        self.coverage: dict[RunPlan, Coverage] = {}
        self.recorded: list[str] = []
        self.deselected = 0
        self.notes: list[str] = []
        self._eval_survivors: list[SurvivingMutation] = []
        self._eval_mutants_caught = 0

    def run_all(self, chosen: Chosen, options: EvalOptions) -> Iterator[ScenarioResult]:
        self.deselected, self.notes = chosen.deselected, list(chosen.notes)
        yield from (self.run(self.repository.data(path)) for path in chosen.scenarios)
        yield from (self.refuse_evals(path, paths.name(path), problems) for path, problems in chosen.unreadable.items())
        yield from (self.run_eval(case, options) for case in chosen.evals)

    def run(self, data: DataFile) -> ScenarioResult:
        """Gives the whole result. Only what the reports need is kept, so that memory stays small."""
        played = self._runner.run(data, self.options)
        result = self._recorded(played, data) if self.wishes.records else played.result
        result = self._held_to_freshness(result)
        run = result.run
        if run and played.plan:
            if played.plan not in self.coverage:
                self.coverage[played.plan] = Coverage(played.plan)
            self.coverage[played.plan].add(result.path, run, played.mutations)
        if run:
            events, report = run.events if self.wishes.keeps_events else (), self.wishes.keeps_reports
            run = run._replace(events=events, outputs=EMPTY, report=run.report if report else None)
        self.results.append(result._replace(run=run))
        return result

    def run_eval(self, case: EvalCase, options: EvalOptions) -> ScenarioResult:
        try:
            run = EvalRun(self._runner, case, self.options, options)
            for assertion, mutant in run.mutants() if self.options.mutates else ():
                self._eval_mutants_caught += not mutant.survived
                if mutant.survived:
                    message = f"The assertion {quoted(mutant.gate)} stays green after this damage: {mutant.damage}."
                    [fault] = self._runner.located(
                        [Problem(message, assertion.span, "Use a stricter judge.", case.path)]
                    )
                    survivor = SurvivingMutation(case.skills[0].name, mutant.gate, mutant.damage, [case.path], fault)
                    self._eval_survivors.append(survivor)
            if self.wishes.records:
                run.record()
                self.recorded.append(case.path)
        except ScenarioError as error:
            return self.refuse_evals(case.path, case.name, error.problems)
        except GateError as error:
            return self.refuse_evals(case.path, case.name, [Problem(str(error), error.span, path=error.path)])
        self.results.append(self._held_to_freshness(run.result()))
        return self.results[-1]

    def refuse_evals(self, path: str, name: str, problems: Sequence[Problem]) -> ScenarioResult:
        self.results.append(ScenarioResult(path, name, faults=self._runner.located(problems), evaluation=Evaluation()))
        return self.results[-1]

    def warnings(self) -> list[Fault]:
        """About the skills that ran."""
        found = [problem for plan in self.coverage for problem in plan.inconsistencies()]
        found += (twins_problem(plan, names) for plan, seen in self.coverage.items() for names in twins(seen.alike))
        return self._runner.located(list(dict.fromkeys(found)))

    def outcomes(self) -> Counter[str]:
        return Counter(result.outcome for result in self.results)

    def stale_scenarios(self) -> int:
        return sum(bool(result.stale) for result in self.results)

    def gate_statuses(self) -> Counter[str]:
        return sum((gate.statuses for each in self.coverage.values() for gate in each.gates.values()), Counter())

    def mutants_caught(self) -> int:
        caught = (gate.caught for each in self.coverage.values() for gate in each.gates.values())
        return sum(caught, self._eval_mutants_caught)

    def mutants_survived(self) -> int:
        return sum(len(survivor.scenarios) for survivor in self.survivors())

    def survivors(self) -> Iterator[SurvivingMutation]:
        for plan, coverage in self.coverage.items():
            for name, seen in coverage.gates.items():
                for damage, scenarios in seen.survivors.items():
                    [fault] = self._runner.located([survivor_problem(plan, name, damage)])
                    yield SurvivingMutation(plan.lead.name, name, damage, scenarios, fault)
        yield from self._eval_survivors

    @property
    def exit_code(self) -> int:
        return int(any(result.outcome != "passed" for result in self.results) or any(self.survivors()))

    def _held_to_freshness(self, result: ScenarioResult) -> ScenarioResult:
        if self.wishes.fails_on_stale and result.stale:
            return result._replace(faults=(*result.faults, *result.stale), stale=())
        return result

    def _recorded(self, played: Played, data: DataFile) -> ScenarioResult:
        result = played.result
        if played.verdicts:
            try:
                Recording.read(self.repository.root, recording_of(data.path)).updated({}, played.verdicts)
            except GateError as error:
                return result._replace(faults=self._runner.located([Problem(str(error), error.span, path=error.path)]))
            self.recorded += [] if played.given else [result.path]
        if not (played.plan and played.given and data.root):
            return result
        try:
            if all(isinstance(each, Mapping) and _is_mishap(each) for some in played.given.values() for each in some):
                message = "Nothing was recorded, because the agent never gave a result."
                raise ScenarioError(Problem(message, FILE_START, "Mend the agent, and record again.", result.path))
            target, steps = played.plan.target, data.root.get("steps")
            keys = {target.performers[key.raw].name: key.raw for key, _ in (steps.pairs if steps else ())}
            attempts = {keys.get(name, name): list(some) for name, some in played.given.items()}
            digests = {name: target.digest(target.performers[name]) for name in attempts}
            path = self.repository.listing.resolve(result.path)
            record(self.repository.root, path, {"steps": attempts, "recorded": digests})
        except ScenarioError as error:
            return result._replace(faults=self._runner.located(error.problems))
        self.recorded.append(result.path)
        return result


def _is_mishap(given: Mapping[str, object]) -> bool:
    """A crash, a hang or garbage, as against an error that the agent itself reports."""
    error = given.get("error")
    return isinstance(error, Mapping) and str(error.get("code")).startswith(("AGENT_", "INVALID_RESULT"))
