"""Play the protocol once: load, pre-flight, route, steps, gates, status."""

from collections.abc import Mapping, Sequence
from typing import Any

from skill_lint.executor.context import Context
from skill_lint.executor.contracts import summary
from skill_lint.executor.events import Journal, RunError
from skill_lint.executor.feeding import fed, feed_faults
from skill_lint.executor.plan import Step
from skill_lint.executor.preflight import decisions, obstacles
from skill_lint.executor.results import Run, Status, run_of
from skill_lint.executor.review import GateResult, GateReview
from skill_lint.executor.schedule import Mode, run_steps
from skill_lint.executor.steps import StepRun, feed_of
from skill_lint.model.gates.material import Material


def play(context: Context, mode: Mode, journal: Journal) -> tuple[Run, Material]:
    """The run, and the material on which its gates were last judged."""
    lead = context.plan.lead
    _load(context, journal)
    journal.emit("before_harness", lead.name, f"Language {context.language}, mode {mode}.", mode=mode)
    route = _route(context, journal)
    runs = run_steps(context, route, mode, journal) if route else {}
    review = GateReview(context, runs, journal)
    is_finished = bool(route) and all(run.ending == "done" for run in runs.values())
    is_valid = not is_finished or _result_is_valid(context, runs, review.material.report, journal)
    if is_finished and is_valid:
        review.mend()
    is_halted = not route or not is_valid or any(run.ending == "halted" for run in runs.values())
    gates = review.conclude(is_halted=is_halted)
    status = _status(context, gates, journal.level, is_halted=is_halted)
    journal.emit("after_harness", lead.name, f"Status {status}.", status=status, degradation=journal.level)
    run = run_of(
        journal.events,
        context.policy.baselines_ms,
        skill=lead.name,
        status=status,
        language=context.language,
        degradation=journal.level,
        gates=gates,
        outputs={name: run.output for name, run in runs.items()},
        report=review.report,
        verdict=_verdict(list(review.material.outputs.values())),
    )
    return run, review.material


def _load(context: Context, journal: Journal) -> None:
    for performer in context.plan.performers.values():
        journal.emit("before_load", performer.name, performer.vertex.path)
        message = f"Unavailable: {performer.fault}." if performer.fault else "Validated."
        journal.emit("after_load", performer.name, message, states=performer.states)


def _route(context: Context, journal: Journal) -> Sequence[Step]:
    """Empty if the pre-flight fails."""
    decided, lead = list(decisions(context.plan, context.request)), context.plan.lead
    route = [step for step, runs, _ in decided if runs]
    errors = list(obstacles(context, route))
    for error in errors:
        journal.error(lead.name, error)
    if errors:
        return ()
    journal.emit("note", lead.name, "The pre-flight checks pass.", state="executing")
    for step, runs, reason in decided:
        state = "active" if runs else "skipped"
        journal.emit("note", step.name, f"{'Routed' if runs else 'Skipped'}: {reason}.", state=state)
    return route


def _result_is_valid(context: Context, runs: Mapping[str, StepRun], report: str | None, journal: Journal) -> bool:
    """The result is made as a step's input is, from all the outputs, with the report and facts about the run."""
    lead = context.plan.lead
    if not (lead.gives and context.plan.target.is_orchestrated):
        return True
    feeds = [feed_of(step, runs.get(name)) for name, step in context.plan.steps.items()]
    facts = {"skill_name": lead.name, "execution_time_ms": journal.time_ms, "degradation_level": journal.level}
    offers: dict[str, Any] = {**context.request, **facts, "metadata": facts, "success": True}
    offers["status"] = "degraded" if journal.level else "success"
    if report is not None:
        offers |= {"result": report, "report": report}
    faults = feed_faults(lead.gives, fed(lead.gives, {}, offers, feeds), feeds, "result")
    if faults:
        message = f"The assembled result breaks the orchestrator's output schema. {summary(faults)}"
        journal.error(lead.name, RunError("INVALID_OUTPUT", "validation", message, recoverable=False))
    return not faults


def _status(context: Context, gates: Mapping[str, GateResult], level: int, *, is_halted: bool) -> Status:
    has_failed_gate = any(result.status == "failed" for result in gates.values())
    if is_halted or (has_failed_gate and context.is_strict):
        return "failed"
    return "partial" if has_failed_gate else "degraded" if level else "success"


def _verdict(outputs: Sequence[Any]) -> str | None:
    maps = [output for output in reversed(outputs) if isinstance(output, dict)]
    holders = (holder for output in maps for holder in (output, output.get("result")) if isinstance(holder, dict))
    return next((holder["verdict"] for holder in holders if isinstance(holder.get("verdict"), str)), None)
