"""Where a step's results come from: the scenario, or a handler that is asked for each attempt."""

import json
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cache
from typing import Any, NamedTuple

from skill_lint.executor.contracts import summary
from skill_lint.executor.events import EMPTY, Category, RunError
from skill_lint.executor.tools import ToolResult
from skill_lint.model.located import problem_at
from skill_lint.model.scenarios.read import to_attempt
from skill_lint.model.scenarios.shape import SCHEMA, attempt_problems
from skill_lint.model.scenarios.targets import ScenarioTarget
from skill_lint.model.scenarios.types import Attempt, Scenario, ScenarioError
from skill_lint.syntax.conformance import bundled_validator, mismatches
from skill_lint.syntax.json_nodes import parse_json
from skill_lint.syntax.nodes import ParseError
from skill_lint.text.wording import quoted

_CATEGORIES: dict[Category, tuple[str, str]] = {
    "load": ("LOAD_FAILED", "The step could not be loaded."),
    "validation": ("INVALID_OUTPUT", "The step's output was invalid."),
    "execution": ("STEP_FAILED", "The step failed."),
    "timeout": ("TIMEOUT", "The step timed out."),
    "gate": ("GATE_FAILED", "The step failed a gate."),
    "system": ("SYSTEM_ERROR", "The system failed."),
}


class StepRequest(NamedTuple):
    """All that is known when a step is dispatched.

    `outputs` holds those of earlier steps, by name. `feedback` says why the last attempt was not enough, and
    `report` is the text that a gate turned down. Only the step that writes the report gets `orchestrator_text`.
    """

    step: str
    attempt: int
    skill_text: str
    orchestrator_text: str | None
    language: str
    input: Mapping[str, Any]
    outputs: Mapping[str, Any]
    output_schema: Any
    feedback: str | None
    report: str | None
    call_tool: Callable[[str, Mapping[str, Any]], ToolResult]
    skill_folder: str = ""


StepHandler = Callable[[StepRequest], Mapping[str, Any]]


class StepResultSource:
    """`handlers` answer for the steps that they name, and `agent` for all others if there is one."""

    def __init__(
        self, scenario: Scenario, target: ScenarioTarget, handlers: Mapping[str, StepHandler], agent: StepHandler | None
    ) -> None:
        self._scenario = scenario
        known = target.performers
        self._written = {known[name].name: name for name in scenario.attempts}
        self._handlers = {known[name].name: handler for name, handler in handlers.items() if name in known}
        self._agent = agent
        self.is_live = bool(agent or self._handlers)
        self.given: dict[str, list[Mapping[str, Any]]] = {}

    def take(self, request: StepRequest) -> Attempt:
        """Raises `ScenarioError` for a step that nothing answers for."""
        handler = self._handlers.get(request.step, self._agent)
        if handler:
            result = checked_result(handler, request)
            self.given.setdefault(request.step, []).append(result)
            return to_attempt(result)
        written = self._written.get(request.step, request.step)
        attempts = self._scenario.attempts.get(written)
        if not attempts:
            message = f"The step {quoted(request.step)} has no recorded attempt, and the executor invents nothing."
            advice = "Write what it gives under `steps`, or record it with `--agent COMMAND --record`."
            raise ScenarioError(problem_at(self._scenario.place("steps", written), message, advice))
        return attempts[min(request.attempt, len(attempts)) - 1]


def failure(category: Category, code: str, message: str) -> Mapping[str, Any]:
    """The result of an attempt that gave nothing."""
    return {"error": {"category": category, "code": code, "message": message}}


def error_of(written: str | Mapping[str, Any]) -> RunError:
    """From the `error` of an attempt."""
    if isinstance(written, str):
        written = {"category": written} if written in _CATEGORIES else {"message": written}
    category = written.get("category", "execution")
    code, message = _CATEGORIES[category]
    details, recoverable = written.get("details", EMPTY), written.get("recoverable", True)
    return RunError(written.get("code", code), category, written.get("message", message), details, recoverable)


def checked_result(handler: StepHandler, request: StepRequest) -> Mapping[str, Any]:
    """The handler gets copies, so that it cannot change the run behind the executor's back."""
    copies = {name: deepcopy(getattr(request, name)) for name in ("input", "outputs", "output_schema")}
    try:
        result = handler(request._replace(**copies))
    except ScenarioError:
        raise
    except Exception as error:
        category: Category = "timeout" if isinstance(error, TimeoutError) else "execution"
        return failure(category, _CATEGORIES[category][0], f"The handler raised {type(error).__name__}: {error}")
    try:
        node, _ = parse_json(json.dumps(result, allow_nan=False))
    except (TypeError, ValueError, RecursionError, ParseError) as error:
        return failure("validation", "INVALID_RESULT", f"The result is not plain JSON: {error}.")
    problems = list(attempt_problems(node, ""))
    if faults := [each.problem for each in mismatches(node, _result_validator())] or problems:
        return failure("validation", "INVALID_RESULT", f"The result is not an attempt. {summary(faults)}")
    checked: Mapping[str, Any] = node.plain()
    return checked


@cache
def _result_validator() -> Any:
    """An attempt as in a scenario, less the keys that name a file."""
    validator = bundled_validator(SCHEMA)
    attempt = validator.schema["$defs"]["attempt"]
    inline = {key: schema for key, schema in attempt["properties"].items() if not key.endswith("_file")}
    return validator.evolve(schema={**attempt, "properties": inline})
