"""Take attempts from a skill until one is sound, with backoff on the virtual clock."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from skill_lint.executor.context import Context
from skill_lint.executor.contracts import summary
from skill_lint.executor.events import Journal, RunError
from skill_lint.executor.loaded_skills import LoadedSkill
from skill_lint.executor.step_results import StepRequest, error_of
from skill_lint.executor.token_budget import truncated
from skill_lint.executor.tools import ToolResult
from skill_lint.model.scenarios.types import Attempt


class Dispatch(NamedTuple):
    """`performer` is asked to do `step`, which it may be standing in for."""

    step: str
    performer: LoadedSkill
    input: Mapping[str, Any]
    outputs: Mapping[str, Any]


class Product(NamedTuple):
    """What a sound attempt gave. `level` is the degradation that it or its tools reported."""

    output: Any
    report: str | None
    tool_results: tuple[Any, ...]
    level: int

    def over(self, earlier: "Product | None") -> "Product":
        """A step that is dispatched again may give only a new output, or only a new report."""
        if earlier is None:
            return self
        output = earlier.output if self.output is None else self.output
        report = earlier.report if self.report is None else self.report
        return Product(output, report, (*earlier.tool_results, *self.tool_results), self.level)


def attempt_until_sound(
    context: Context, dispatch: Dispatch, journal: Journal, feedback: str | None, report: str | None
) -> Product | None:
    policy, name = context.policy, dispatch.performer.name
    failures = 0
    while True:
        context.taken[name] += 1
        number, started = context.taken[name], journal.time_ms
        journal.emit("before_step", name, f"Attempt {number}.", attempt=number, step=dispatch.step)
        attempt, results = _take(context, dispatch, journal, feedback, report)
        limit = _time_limit(context, dispatch.performer)
        journal.time_ms += min(attempt.duration_ms, limit)
        journal.degrade(attempt.degradation, name, "the step says so")
        error = _error_in(attempt, dispatch.performer, limit)
        failures += 1
        will_retry = bool(error and error.recoverable and failures < policy.attempts[error.category])
        if error:
            journal.error(name, error)
            journal.emit("step_failure", name, error.message, code=error.code, will_retry=will_retry)
        cost = {"duration_ms": journal.time_ms - started, "tokens": attempt.tokens or 0}
        journal.emit("after_step", name, "Failed." if error else "Done.", attempt=number, ok=not error, **cost)
        if not error:
            level = max((attempt.degradation, *(result.degradation_level for result in results)))
            data = tuple(result.data for result in results if result.ok)
            product = Product(attempt.output, _report_in(context, dispatch, attempt), data, level)
            return _within_budget(context, dispatch.performer, attempt, product, journal)
        if not will_retry:
            return None
        wait = policy.backoff_ms * 2 ** (failures - 1)
        journal.emit("note", name, f"Retrying after {wait:,} ms.", backoff_ms=wait)
        journal.time_ms += wait
        feedback = error.message if feedback is None or failures > 1 else f"{feedback}\n{error.message}"


def _take(
    context: Context, dispatch: Dispatch, journal: Journal, feedback: str | None, report: str | None
) -> tuple[Attempt, list[ToolResult]]:
    results: list[ToolResult] = []

    def call_tool(name: str, arguments: Mapping[str, Any]) -> ToolResult:
        results.append(context.toolbox.call({"name": name, "arguments": dict(arguments)}, journal))
        return results[-1]

    performer = dispatch.performer
    request = StepRequest(
        step=performer.name,
        attempt=context.taken[performer.name],
        skill_text=performer.text,
        orchestrator_text=performer.orchestrator_text,
        language=context.language,
        input=dispatch.input,
        outputs=dispatch.outputs,
        output_schema=performer.gives.schema.node.plain() if performer.gives and context.supply.is_live else None,
        feedback=feedback,
        report=report,
        call_tool=call_tool,
        skill_folder=str(context.plan.repository.root / context.plan.target.harness.folder),
    )
    attempt = context.supply.take(request)
    results += (context.toolbox.call(call, journal) for call in attempt.tools)
    return attempt, results


def _within_budget(
    context: Context, performer: LoadedSkill, attempt: Attempt, product: Product, journal: Journal
) -> Product:
    overrun = context.allowance and context.allowance.overrun(performer, attempt, product.report)
    if not overrun:
        return product
    part, error = overrun
    journal.error(performer.name, error)
    return product._replace(output=truncated(product.output, part), report=truncated(product.report, part))


def _time_limit(context: Context, performer: LoadedSkill) -> float:
    seconds = performer.member.number("timeout_seconds") or 0
    return seconds * 1000 if seconds > 0 else context.policy.step_timeout_ms or float("inf")


def _error_in(attempt: Attempt, performer: LoadedSkill, limit: float) -> RunError | None:
    if attempt.error is not None:
        return error_of(attempt.error)
    if attempt.duration_ms > limit:
        return RunError(
            "TIMEOUT", "timeout", f"The step took {attempt.duration_ms:,.0f} ms, and may take {limit:,.0f}."
        )
    if performer.gives and (faults := performer.gives.faults(attempt.output, "output")):
        details = {"faults": [fault.message for fault in faults]}
        return RunError("INVALID_OUTPUT", "validation", f"The output breaks its schema. {summary(faults)}", details)
    return None


def _report_in(context: Context, dispatch: Dispatch, attempt: Attempt) -> str | None:
    """The last step's output is the report if it is text, or an envelope around text."""
    if attempt.sections is not None:
        return context.plan.rubric.assemble(attempt.sections, context.language)
    if attempt.report is not None or dispatch.step != context.plan.target.steps[-1].name:
        return attempt.report
    is_envelope = "envelope" in dispatch.performer.member.fields and isinstance(attempt.output, dict)
    text = attempt.output.get("result") if is_envelope else attempt.output
    return text if isinstance(text, str) else None
