"""The JSON report, and the structured log."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from skill_lint.executor.coverage import Coverage
from skill_lint.executor.events import Event
from skill_lint.executor.output.lines import GATE_STATUSES
from skill_lint.executor.results import Evaluation, GradedAnswer, Run
from skill_lint.executor.runner import Fault, ScenarioResult
from skill_lint.executor.suite import Suite
from skill_lint.report.json_text import json_text
from skill_lint.report.paths import Relative, shown_paths

VERSION = 1


def render(suite: Suite) -> str:
    relative = shown_paths(suite.repository.root)
    outcomes, gates = suite.outcomes(), suite.gate_statuses()
    summary = {
        "scenarios": sum(not result.evaluation for result in suite.results),
        "evals": sum(bool(result.evaluation) for result in suite.results),
        "passed": outcomes["passed"],
        "failed": outcomes["failed"],
        "errors": outcomes["error"],
        "deselected": suite.deselected,
        "stale": suite.stale_scenarios(),
        "recorded": len(suite.recorded),
        "gates": {status: gates[status] for status in GATE_STATUSES},
    }
    return json_text(
        {
            "version": VERSION,
            "summary": summary,
            "scenarios": [_scenario(result, suite, relative) for result in suite.results if not result.evaluation],
            "evals": [_scenario(result, suite, relative) for result in suite.results if result.evaluation],
            "warnings": _faults(suite.warnings(), relative),
            "coverage": [_coverage(coverage, relative) for coverage in suite.coverage.values()],
            "mutation": _mutation(suite, relative) if suite.options.mutates else None,
        }
    )


def log_lines(result: ScenarioResult) -> str:
    """JSON Lines, one for each event."""
    head = {"version": VERSION, "scenario": result.path}
    return "".join(json.dumps(head | _event(event)) + "\n" for event in (result.run.events if result.run else ()))


def _scenario(result: ScenarioResult, suite: Suite, relative: Relative) -> dict[str, Any]:
    return {
        "name": result.name,
        "path": relative(result.path),
        "outcome": result.outcome,
        "differences": [difference._asdict() for difference in result.differences],
        "faults": _faults(result.faults, relative),
        "stale": _faults(result.stale, relative),
        **(
            _evaluation(result.evaluation, suite)
            if result.evaluation
            else {"run": result.run and _run(result.run, suite)}
        ),
    }


def _evaluation(evaluation: Evaluation, suite: Suite) -> dict[str, Any]:
    def arm(runs: Sequence[GradedAnswer]) -> dict[str, Any]:
        graded = [
            {"passed": run.passes, "assertions": [each._asdict() for each in run.assertions]}
            | ({"answer": run.answer} if suite.wishes.keeps_reports else {})
            for run in runs
        ]
        return {"pass_rate": sum(run.passes for run in runs) / len(runs), "runs": graded}

    return {name: arm(runs) if runs else None for name, runs in evaluation._asdict().items()}


def _faults(faults: Iterable[Fault], relative: Relative) -> list[dict[str, Any]]:
    return [fault._replace(path=relative(fault.path))._asdict() for fault in faults]


def _run(run: Run, suite: Suite) -> dict[str, Any]:
    steps = {name: step._asdict() for name, step in run.metrics.steps.items()}
    return {
        **{key: getattr(run, key) for key in ("skill", "status", "language", "degradation", "verdict", "route")},
        "attempts": run.attempts,
        "gates": [{"id": name, **result._asdict()} for name, result in run.gates.items()],
        "errors": [_plain(error._asdict()) for error in run.errors],
        "lifecycle": _plain(run.lifecycle),
        "metrics": {**run.metrics._asdict(), "steps": steps},
        **({"events": [_event(event) for event in run.events]} if suite.wishes.keeps_events else {}),
        **({"report": run.report} if suite.wishes.keeps_reports else {}),
    }


def _event(event: Event) -> dict[str, Any]:
    return {**event._asdict(), "data": _plain(event.data)}


def _plain(value: Any) -> Any:
    return {key: _plain(item) for key, item in value.items()} if isinstance(value, Mapping) else value


def _coverage(coverage: Coverage, relative: Relative) -> dict[str, Any]:
    derived = coverage.plan.derived()
    gates = [
        {"id": name, "passes": gate.passes, "failures": gate.failures, "unchecked": gate.statuses["unchecked"]}
        | {"derived": [each._replace(path=relative(each.path))._asdict() for each in derived.get(name, ())]}
        for name, gate in coverage.gates.items()
    ]
    lead = coverage.plan.lead.vertex
    return {"skill": lead.name, "path": relative(lead.path), "gates": gates, "steps_never_run": coverage.never_ran}


def _mutation(suite: Suite, relative: Relative) -> dict[str, Any]:
    survivors = [
        {"skill": skill, "gate": gate, "damage": damage, "scenarios": list(map(relative, scenarios))}
        | _faults([fault], relative)[0]
        for skill, gate, damage, scenarios, fault in suite.survivors()
    ]
    return {"caught": suite.mutants_caught(), "survived": suite.mutants_survived(), "survivors": survivors}
