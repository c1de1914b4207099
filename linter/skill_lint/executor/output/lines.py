"""The wording that the formats share. Every line is still raw text, for each format to escape."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from skill_lint.executor.expectations import Difference
from skill_lint.executor.results import Evaluation, Run
from skill_lint.executor.runner import Fault, ScenarioResult
from skill_lint.executor.suite import Suite, SurvivingMutation
from skill_lint.report.paths import Relative
from skill_lint.text.wording import counted, listed

GATE_STATUSES = ("passed", "fixed", "failed", "unchecked")
_MOST_ERRORS_TOLD = 8


def shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    return value if isinstance(value, str) else "nothing" if value is None else json.dumps(value)


def headline(difference: Difference) -> str:
    return f"{difference.key}: expected {shown(difference.expected)}, actual {shown(difference.actual)}"


def fault_lines(fault: Fault, relative: Relative) -> list[str]:
    first = f"{relative(fault.path)}:{fault.line}:{fault.column}: {fault.message}"
    return [first, f"  help: {fault.help}"] if fault.help else [first]


def survivor_lines(survivor: SurvivingMutation, relative: Relative) -> list[str]:
    first, *others = survivor.scenarios
    more = f" and {counted(len(others), 'other scenario')}" if others else ""
    lines = fault_lines(survivor.fault, relative)
    return [lines[0], f"  in {relative(first)}{more}", *lines[1:]]


def problem_lines(result: ScenarioResult, relative: Relative) -> Iterator[str]:
    """Why a scenario did not pass."""
    for fault in result.faults:
        yield from fault_lines(fault, relative)
    for difference in result.differences:
        yield f"{relative(result.path)}:{difference.line}: {difference.key}"
        yield f"  expected: {shown(difference.expected)}"
        yield f"  actual:   {shown(difference.actual)}"
        if difference.evidence:
            yield f"  because:  {difference.evidence}"
    if result.run:
        yield from error_lines(result.run)


def error_lines(run: Run) -> list[str]:
    told = dict.fromkeys(f"  {error.code} in {error.subject or 'pre-flight'}: {error.message}" for error in run.errors)
    return ["Errors of the run:", *list(told)[:_MOST_ERRORS_TOLD]] if told else []


def trace_lines(run: Run) -> Iterator[str]:
    for event in run.events:
        status = f"{event.data['status']}: " if event.name == "after_gate" else ""
        yield f"{event.time_ms:>8,.0f} ms  {event.name:<14}  {event.subject}: {status}{event.message}"
    metrics = run.metrics
    attempts = f"{counted(metrics.attempts, 'attempt')}, {counted(metrics.retries, 'retry', 'retries')}"
    yield f"In all: {metrics.time_ms:,.0f} ms, {counted(metrics.tokens, 'token')}, {attempts}."


def warning_lines(result: ScenarioResult, relative: Relative) -> Iterator[str]:
    for fault in result.stale:
        yield from fault_lines(fault, relative)
    for name, step in result.run.metrics.steps.items() if result.run else ():
        if step.is_slow:
            yield f"{relative(result.path)}: `{name}` is slow: an attempt took more than twice its baseline."


def pass_rates(evaluations: Sequence[Evaluation]) -> str:
    """Of the runs and of the assertions, with the skill and without it."""
    arms = {
        "with the skill": [run for each in evaluations for run in each.with_skill],
        "without it": [run for each in evaluations for run in each.without_skill],
    }
    parts = []
    for arm, runs in arms.items():
        statuses = [each.status for run in runs for each in run.assertions if each.status != "skipped"]
        if runs:
            passes, met = sum(run.passes for run in runs), statuses.count("passed")
            rate = f"{passes} of {counted(len(runs), 'run')} ({passes / len(runs):.0%})"
            parts.append(f"{arm}, {rate} and {met} of {counted(len(statuses), 'assertion')}")
    return "; ".join(parts)


def summary_lines(suite: Suite) -> list[str]:
    outcomes, gates = suite.outcomes(), suite.gate_statuses()
    lines = list(suite.notes)
    if gates:
        lines.append(f"Gate results: {', '.join(f'{gates[status]:,} {status}' for status in GATE_STATUSES)}.")
    if judged := sum(gate.judged for each in suite.coverage.values() for gate in each.gates.values()):
        lines.append(f"A judge decided {judged:,} of them.")
    evaluations = [result.evaluation for result in suite.results if result.evaluation]
    if rates := pass_rates(evaluations):
        lines.append(f"Passed: {rates}.")
    first_runs = (run for each in evaluations for run in each.with_skill[:1])
    if skipped := sum(each.status == "skipped" for run in first_runs for each in run.assertions):
        lines.append(f"Skipped {counted(skipped, 'assertion')} that only the host can grade.")
    if suite.options.mutates:
        lines.append(f"Mutations: {suite.mutants_caught():,} caught, {suite.mutants_survived():,} survived.")
    if suite.wishes.records:
        evals = {result.path for result in suite.results if result.evaluation}
        kinds = Counter("eval" if path in evals else "scenario" for path in suite.recorded) or Counter(scenario=0)
        lines.append(f"Recorded {listed(counted(count, kind) for kind, count in kinds.items())}.")
    counts = {"failed": outcomes["failed"], "passed": outcomes["passed"], "deselected": suite.deselected}
    counts["stale"] = suite.stale_scenarios()
    parts = [f"{count:,} {word}" for word, count in counts.items() if count]
    parts += [counted(outcomes["error"], "error")] if outcomes["error"] else []
    return [*lines, ", ".join(parts)]
