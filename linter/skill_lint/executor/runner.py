"""Run one scenario from its file to its result."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from skill_lint.executor.context import Confirm, Context
from skill_lint.executor.events import Hooks, Journal, RunError
from skill_lint.executor.expectations import Difference, differences
from skill_lint.executor.mutation import Mutations, mutate
from skill_lint.executor.plan import RunPlan
from skill_lint.executor.protocol import play
from skill_lint.executor.results import Evaluation, Run, run_of
from skill_lint.executor.review import SPARED
from skill_lint.executor.schedule import Mode
from skill_lint.executor.step_results import StepHandler, StepResultSource
from skill_lint.executor.token_budget import TokenBudget
from skill_lint.executor.tools import Toolbox, ToolHandler
from skill_lint.gates.judge import Ask, Judge
from skill_lint.gates.language import detect_language, language_code
from skill_lint.gates.recordings import Recording
from skill_lint.gates.types import GateError
from skill_lint.model.gates.material import GateFunction
from skill_lint.model.graph.types import Vertex
from skill_lint.model.inputs import not_utf8, recording_of
from skill_lint.model.repository import Repository
from skill_lint.model.scenarios.read import scenario_name
from skill_lint.model.scenarios.references import stale_recordings, unknown_gates, unknown_steps
from skill_lint.model.scenarios.types import Scenario, ScenarioError
from skill_lint.resolver.ranking import Embedder, Resolver
from skill_lint.syntax.data import DataFile
from skill_lint.text.problem import Problem
from skill_lint.text.span import FILE_START, Span
from skill_lint.text.wording import listed, quoted


class Fault(NamedTuple):
    """A located message about a file. `path` is relative to the root."""

    path: str
    line: int
    column: int
    message: str
    help: str


class ScenarioResult(NamedTuple):
    """With `faults` the scenario could not be run. `stale` holds the recordings whose skill text has changed."""

    path: str
    name: str
    run: Run | None = None
    differences: Sequence[Difference] = ()
    faults: Sequence[Fault] = ()
    stale: Sequence[Fault] = ()
    evaluation: Evaluation | None = None

    @property
    def outcome(self) -> Literal["passed", "failed", "error"]:
        return "error" if self.faults else "failed" if self.differences else "passed"


class Options(NamedTuple):
    """`mode` and `is_strict` win over the scenario's own. `confirm` is asked before each step in interactive mode."""

    mode: Mode | None = None
    is_strict: bool = False
    confirm: Confirm | None = None
    agent: StepHandler | None = None
    mutates: bool = False
    embedder: Embedder | None = None
    judge: Ask | None = None


class Played(NamedTuple):
    """A result, with what the command line needs besides. `given` holds what handlers gave, by skill."""

    result: ScenarioResult
    plan: RunPlan | None = None
    mutations: Mutations = Mutations()
    given: Mapping[str, Sequence[object]] | None = None
    verdicts: Mapping[str, object] | None = None


class Runner:
    def __init__(self, repository: Repository, gates: Mapping[str, GateFunction]) -> None:
        self.repository = repository
        self.hooks = Hooks()
        self.tools: dict[str, ToolHandler] = {}
        self.steps: dict[str, StepHandler] = {}
        self._gates = dict(gates)
        self._plans: dict[Vertex, RunPlan] = {}

    def add_gate(self, gate_id: str, function: GateFunction) -> None:
        self._gates[gate_id] = function
        self._plans.clear()

    def plan(self, lead: Vertex) -> RunPlan:
        if lead not in self._plans:
            self._plans[lead] = RunPlan(self.repository, self.repository.scenarios.target(lead), self._gates)
        return self._plans[lead]

    def run(self, data: DataFile, options: Options) -> Played:
        try:
            return self._run(data, options)
        except ScenarioError as error:
            problems = error.problems
        except GateError as error:
            problems = (Problem(str(error), error.span, path=error.path or data.path),)
        return Played(ScenarioResult(data.path, scenario_name(data), faults=self.located(problems)))

    def located(self, problems: Sequence[Problem]) -> list[Fault]:
        places = (self.repository.source(problem.path).position(problem.span.start) for problem in problems)
        return [
            Fault(problem.path, *place, problem.message, problem.help)
            for problem, place in zip(problems, places, strict=True)
        ]

    def _run(self, data: DataFile, options: Options) -> Played:
        if problem := not_utf8(data.source):
            raise ScenarioError(problem)
        scenario, absent_files = self.repository.scenarios.read(data)
        if absent_files and not options.agent:
            raise ScenarioError(*absent_files)
        if options.is_strict:
            scenario = scenario._replace(values={**scenario.values, "strict": True})
        journal, language = Journal(self.hooks), _language(scenario)
        lead = self._choose(scenario, options.embedder, journal)
        if lead is None:
            run = run_of(journal.events, {}, skill=None, status="failed", language=language, degradation=0)
            return Played(ScenarioResult(data.path, scenario.name, run, differences(scenario, None, run, data.source)))
        plan = self.plan(lead)
        if unknown := [*unknown_steps(scenario, plan.target), *unknown_gates(scenario, plan.target, plan.gates)]:
            raise ScenarioError(*unknown)
        mode = options.mode or scenario.values.get("mode", "sequential")
        supply = StepResultSource(scenario, plan.target, self.steps, options.agent)
        available, failure_level = scenario.values.get("available_tools"), plan.policy.degradation.failed_tool
        toolbox = Toolbox(plan, self.tools, available, failure_level)
        confirm = options.confirm if mode == "interactive" else None
        allowance = TokenBudget.of(scenario, plan)
        recording = Recording.read(self.repository.root, recording_of(data.path))
        judge = Judge(options.judge, recording.verdicts)
        context = Context(scenario, plan, plan.policy, language, supply, toolbox, confirm, allowance, Counter(), judge)
        run, material = play(context, mode, journal)
        stale = [*(() if options.agent else stale_recordings(scenario, plan.target)), *stale_verdicts(judge, recording)]
        unmet = differences(scenario, plan, run, data.source)
        sound = [name for name, result in run.gates.items() if result.status != "failed" and result.message != SPARED]
        damaged = mutate(plan, sound, material, judge) if options.mutates and not unmet else Mutations()
        given = {name: supply.given[name][:count] for name, count in run.attempts.items() if name in supply.given}
        faults = self.located(judge_faults(judge, data.path))
        result = ScenarioResult(data.path, scenario.name, run, unmet, faults, self.located(stale))
        return Played(result, plan, damaged, given, judge.given)

    def _choose(self, scenario: Scenario, embedder: Embedder | None, journal: Journal) -> Vertex | None:
        index = self.repository.scenarios
        if lead := index.requested(scenario):
            return lead
        candidates = index.candidates(scenario.path)
        if len(candidates) == 1:
            return candidates[0]
        ranking = Resolver(self.repository, candidates, embedder).rank(scenario.request.get("query", ""))
        lead, reason = ranking.winner.skill if ranking.winner else None, ranking.verdict
        if lead is None and (lead := index.default(scenario.path)):
            reason += " The only orchestrator is run."
        if lead:
            journal.emit("note", lead.name, reason)
        else:
            journal.error(
                "", RunError("SKILL_NOT_FOUND", "load", f"{reason} Name one with `skill`.", recoverable=False)
            )
        return lead


def stale_verdicts(judge: Judge, recording: Recording) -> list[Problem]:
    message = (
        f"The verdicts on {listed(map(quoted, judge.stale))} are stale: the criterion or the material has changed."
    )
    advice = "Record them again with `--judge COMMAND --record`."
    return [Problem(message, help=advice, path=recording.path)] if judge.stale else []


def judge_faults(judge: Judge, path: str, span: Span = FILE_START) -> list[Problem]:
    messages = dict.fromkeys(judge.faults.values())
    return [Problem(message, span, "Mend the judge, and run again.", path) for message in messages]


def _language(scenario: Scenario) -> str:
    asked = scenario.request.get("language")
    return language_code(asked) if asked else detect_language(scenario.request.get("query", "")) or "en"
