"""Run one eval: its prompt through the agent or from the recording, and its assertions through checks or the judge."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from skill_lint.executor.expectations import Difference
from skill_lint.executor.mutation import EVIDENCE_REMOVED, Mutant
from skill_lint.executor.results import AssertionResult, Evaluation, GradedAnswer
from skill_lint.executor.runner import Options, Runner, ScenarioResult, judge_faults, stale_verdicts
from skill_lint.executor.step_results import StepHandler, StepRequest, checked_result, error_of
from skill_lint.executor.tools import ToolResult
from skill_lint.gates.declarative.scope import text_of
from skill_lint.gates.judge import Judge
from skill_lint.gates.language import detect_language
from skill_lint.gates.recordings import Recording
from skill_lint.gates.words import folded
from skill_lint.model.assertions import Assertion
from skill_lint.model.evals import EvalCase
from skill_lint.model.inputs import first_not_utf8, recording_of
from skill_lint.model.scenarios.targets import digest_of
from skill_lint.model.scenarios.types import ScenarioError
from skill_lint.text import paths
from skill_lint.text.problem import Problem
from skill_lint.text.user_patterns import PatternError, find_user_pattern
from skill_lint.text.wording import counted, quoted

_RECORD = "Record it with `skill-lint test --evals --agent COMMAND --judge COMMAND --record`."
_LONGEST_INLINED = 100_000


class EvalOptions(NamedTuple):
    agent: StepHandler | None = None
    repeats: int = 1
    min_pass_rate: float = 1
    without_skill: bool = False


class EvalRun:
    """Raises `ScenarioError` and `GateError`."""

    def __init__(self, runner: Runner, case: EvalCase, options: Options, wishes: EvalOptions) -> None:
        self._runner, self._repository = runner, runner.repository
        self._case = case
        self._wishes = wishes
        self._recording = Recording.read(self._repository.root, recording_of(case.path))
        self._judge = Judge(options.judge, self._recording.verdicts)
        targets = map(self._repository.scenarios.target, case.skills)
        self._parts = [(target, vertex) for target in targets for vertex in dict.fromkeys((target.lead, *target.steps))]
        if problem := first_not_utf8(self._repository, (vertex.path for _, vertex in self._parts)):
            raise ScenarioError(problem)
        if all(assertion.kind == "host" for assertion in case.assertions):
            message = "The eval asserts nothing about the answer, so it can neither pass nor fail."
            raise self._refusal(message, "Add `assertions` or an `expected_output`.")
        inputs = (self._repository.source(path).exact for path in case.files if self._repository.listing.is_file(path))
        self._digest = "sha256:" + digest_of(
            (case.prompt, *inputs, *(target.digest(each) for target, each in self._parts))
        )
        self._answers = self._asked(wishes.agent) if wishes.agent else self._recording.answers.get(case.key)
        if not self._answers:
            raise self._refusal("The eval has no recorded answer.", _RECORD)
        self._graded = Evaluation(*(list(map(self._grade, self._answers.get(arm, ()))) for arm in Evaluation._fields))

    def mutants(self) -> Iterator[tuple[Assertion, Mutant]]:
        """Of the first answer that passes."""
        for graded in [each for each in self._graded.with_skill if each.passes][:1]:
            for assertion in (each for each in self._case.assertions if each.kind == "judge"):
                is_fooled = self._judge.passes_without_evidence(*self._question(assertion), graded.answer)
                if is_fooled is not None:
                    yield assertion, Mutant(assertion.text, EVIDENCE_REMOVED, is_fooled)

    def record(self) -> None:
        answers = {self._case.key: self._answers} if self._wishes.agent else {}
        self._recording.updated(answers, self._judge.given)

    def result(self) -> ScenarioResult:
        case, runs, located = self._case, self._graded.with_skill, self._runner.located
        stale = stale_verdicts(self._judge, self._recording)
        if self._answers and self._answers["digest"] != self._digest:
            message = "The recorded answer is stale: the skill, a file that it bundles or the prompt has changed."
            stale.insert(0, Problem(message, case.span, _RECORD, case.path))
        faults, differences = judge_faults(self._judge, case.path, case.span), list[Difference]()
        if sum(run.passes for run in runs) / len(runs) < self._wishes.min_pass_rate:
            differences = list(self._differences(runs))
            if not (faults or differences):
                undecided = [each for run in runs for each in run.assertions if each.status == "unchecked"]
                count = counted(len({each.text for each in undecided}), "assertion")
                message = f"The eval cannot pass with {count} unchecked. {undecided[0].message}"
                faults = [
                    Problem(message, case.span, "Run it with a `--judge COMMAND` that quotes the answer.", case.path)
                ]
        return ScenarioResult(case.path, case.name, None, differences, located(faults), located(stale), self._graded)

    def _differences(self, runs: Sequence[GradedAnswer]) -> Iterator[Difference]:
        source = self._repository.source(self._case.path)
        for index, assertion in enumerate(self._case.assertions):
            if failed := [run.assertions[index] for run in runs if run.assertions[index].status == "failed"]:
                actual = "failed" if len(runs) == 1 else f"failed in {len(failed)} of {len(runs)} runs"
                line, text = source.line_of(assertion.span.start), " ".join(assertion.text.split())
                yield Difference(text[:200], "passed", actual, line, failed[0].message)

    def _asked(self, agent: StepHandler) -> Mapping[str, Any]:
        case, root = self._case, self._repository.root
        request = StepRequest(
            step=case.skills[0].name,
            attempt=1,
            skill_text="\n\n".join(target.text(vertex.member) for target, vertex in self._parts),
            orchestrator_text=None,
            language=detect_language(case.prompt) or "en",
            input={"query": case.prompt, **({"files": list(map(self._input_file, case.files))} if case.files else {})},
            outputs={},
            output_schema=None,
            feedback=None,
            report=None,
            call_tool=lambda name, _: ToolResult(False, error=f"An eval has no tool {quoted(name)}."),
            skill_folder=", ".join(dict.fromkeys(str(root / target.harness.folder) for target, _ in self._parts)),
        )
        arms = {"with_skill": request}
        if self._wishes.without_skill:
            arms["without_skill"] = request._replace(step="", skill_text="", skill_folder="")
        repeats = range(1, self._wishes.repeats + 1)
        answers = {arm: [self._answer(agent, each._replace(attempt=n)) for n in repeats] for arm, each in arms.items()}
        return {"digest": self._digest, **answers}

    def _input_file(self, path: str) -> dict[str, str]:
        """With its text if that is short, for an agent that has no tools."""
        listing = self._repository.listing
        if listing.status(path) == "missing" or paths.leaves_root(path):
            raise self._refusal(
                f"The eval's file {quoted(path)} is not in the repository.", "Add it, or correct `files`."
            )
        source = self._repository.source(path) if listing.is_file(path) else None
        is_text = source and not source.fault and source.text == source.exact and len(source.text) < _LONGEST_INLINED
        return {"path": str(self._repository.root / path), **({"text": source.text} if source and is_text else {})}

    def _answer(self, agent: StepHandler, request: StepRequest) -> str:
        result = checked_result(agent, request)
        if "error" in result:
            raise self._refusal(error_of(result["error"]).message, "Mend the agent, and run again.")
        return text_of(result.get("report") or result.get("sections") or result.get("output"))

    def _grade(self, answer: str) -> GradedAnswer:
        return GradedAnswer(answer, [self._decide(assertion, answer) for assertion in self._case.assertions])

    def _decide(self, assertion: Assertion, answer: str) -> AssertionResult:
        if assertion.kind == "host":
            return AssertionResult(
                assertion.text, "skipped", "It reads more than the answer, so only the host can grade it."
            )
        if assertion.kind == "judge":
            found = self._judge.decide(*self._question(assertion), answer)
            if found is None:
                return AssertionResult(assertion.text, "unchecked", "There is no judge, and no recorded verdict.")
            return AssertionResult(assertion.text, found.status, found.message, found.decided_by)
        try:
            if assertion.kind == "regex":
                is_found = bool(find_user_pattern(assertion.value, answer, first_only=True))
            else:
                is_found = folded(assertion.value) in folded(answer)
        except PatternError as error:
            raise self._refusal(f"The pattern {quoted(assertion.value)} {error}.", "Correct it.") from error
        message = f"The answer {'has' if is_found else 'lacks'} {quoted(assertion.value)}."
        return AssertionResult(
            assertion.text, "failed" if is_found == assertion.is_negated else "passed", message, "check"
        )

    def _question(self, assertion: Assertion) -> tuple[str, str]:
        """The label of its verdicts, and the criterion."""
        return f"{self._case.key}/{self._case.assertions.index(assertion) + 1}", assertion.text

    def _refusal(self, message: str, advice: str) -> ScenarioError:
        return ScenarioError(Problem(message, self._case.span, advice, self._case.path))
