"""Tool calls. Each is checked against the tool's schemas, and ends in an envelope rather than an exception."""

from collections.abc import Callable, Collection, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from skill_lint.executor.contracts import StepContract, summary
from skill_lint.executor.events import Category, Journal, RunError
from skill_lint.executor.plan import RunPlan
from skill_lint.resolver.needs import is_offered
from skill_lint.text.wording import quoted

ToolHandler = Callable[[Mapping[str, Any]], Any]


class ToolResult(NamedTuple):
    """The envelope of a tool call."""

    ok: bool
    data: Any = None
    error: str | None = None
    source: str = ""
    degradation_level: int = 0


class _ToolError(Exception):
    def __init__(self, code: str, category: Category, message: str) -> None:
        super().__init__(message)
        self.error = RunError(code, category, message)


class Toolbox(NamedTuple):
    """`available` is None where the scenario puts no limit on the tools."""

    plan: RunPlan
    handlers: Mapping[str, ToolHandler]
    available: Collection[str] | None
    failure_level: int

    def call(self, call: Mapping[str, Any], journal: Journal) -> ToolResult:
        """`call` is shaped as in a scenario. What it records wins over a registered handler."""
        name = call["name"]
        journal.emit("before_tool", name, "Called.")
        try:
            result = self._answer(call)
        except _ToolError as failure:
            journal.error(name, failure.error)
            level = int(call.get("degradation", self.failure_level))
            result = ToolResult(False, None, str(failure), call.get("source", name), level)
        envelope = {key: value for key, value in result._asdict().items() if key != "data"}
        journal.emit("after_tool", name, "Answered." if result.ok else "Failed.", **envelope)
        journal.degrade(result.degradation_level, name, "the tool says so" if result.ok else "the tool call failed")
        return result

    def _answer(self, call: Mapping[str, Any]) -> ToolResult:
        name, arguments = call["name"], call.get("arguments", {})
        if not is_offered(name, self.available):
            raise _ToolError("TOOL_UNAVAILABLE", "validation", f"The tool {quoted(name)} is not available.")
        takes, gives = self.plan.tool_contracts(name)
        _check(takes, arguments, "INVALID_TOOL_ARGUMENTS", "The arguments do not fit the tool's schema")
        if "error" in call:
            raise _ToolError("TOOL_FAILED", "execution", call["error"])
        result = ToolResult(True, call.get("result"), None, call.get("source", name), int(call.get("degradation", 0)))
        if "result" not in call:
            if name not in self.handlers:
                raise _ToolError("TOOL_FAILED", "execution", "The call has no recorded result, and no handler.")
            result = self._handled(name, arguments, result)
        _check(gives, result.data, "INVALID_TOOL_RESULT", "The result does not fit the tool's schema")
        return result

    def _handled(self, name: str, arguments: Mapping[str, Any], envelope: ToolResult) -> ToolResult:
        try:
            data = self.handlers[name](deepcopy(arguments))
        except Exception as error:
            raise _ToolError("TOOL_FAILED", "execution", f"{type(error).__name__}: {error}") from error
        return envelope._replace(data=data)


def _check(contract: StepContract | None, value: Any, code: str, complaint: str) -> None:
    if contract and (faults := contract.faults(value)):
        raise _ToolError(code, "validation", f"{complaint}. {summary(faults)}")
