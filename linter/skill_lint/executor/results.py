"""What a run came to, and the figures that are read from its events."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from skill_lint.executor.events import EMPTY, Event, RunError
from skill_lint.executor.loaded_skills import State
from skill_lint.executor.review import GateResult
from skill_lint.gates.types import Decider

Status = Literal["success", "degraded", "partial", "failed"]
_SLOW_FACTOR = 2


class StepMetrics(NamedTuple):
    """`time_ms` sums the attempts, without the waits between them. `is_slow`: an attempt took twice its baseline."""

    attempts: int = 0
    time_ms: float = 0
    tokens: int = 0
    is_slow: bool = False


class Metrics(NamedTuple):
    time_ms: float
    tokens: int
    attempts: int
    retries: int
    steps: Mapping[str, StepMetrics]


class Run(NamedTuple):
    """`skill` is None if none could be chosen. `outputs` go by step, and hold typed fallbacks too."""

    skill: str | None
    status: Status
    language: str
    degradation: int
    events: Sequence[Event]
    metrics: Metrics
    route: Sequence[str] = ()
    errors: Sequence[RunError] = ()
    lifecycle: Mapping[str, Sequence[State]] = EMPTY
    gates: Mapping[str, GateResult] = EMPTY
    outputs: Mapping[str, Any] = EMPTY
    report: str | None = None
    verdict: str | None = None

    @property
    def attempts(self) -> dict[str, int]:
        return {name: step.attempts for name, step in self.metrics.steps.items()}


class AssertionResult(NamedTuple):
    """`skipped` is for one that needs what only the host has, such as the trace of its tools."""

    text: str
    status: Literal["passed", "failed", "unchecked", "skipped"]
    message: str
    decided_by: Decider | None = None


class GradedAnswer(NamedTuple):
    answer: str
    assertions: Sequence[AssertionResult]

    @property
    def passes(self) -> bool:
        return all(each.status in ("passed", "skipped") for each in self.assertions)


class Evaluation(NamedTuple):
    """The runs of one eval."""

    with_skill: Sequence[GradedAnswer] = ()
    without_skill: Sequence[GradedAnswer] = ()


def run_of(events: Sequence[Event], baselines: Mapping[str, float], **fields: Any) -> Run:
    """The fields that can be read from the events are filled in."""
    started = (event.subject for event in events if event.name in ("before_step", "step_failure"))
    errors = [RunError(message=e.message, subject=e.subject, **e.data) for e in events if e.name == "error"]
    return Run(
        events=tuple(events),
        metrics=_metrics(events, baselines),
        route=tuple(dict.fromkeys(started)),
        errors=tuple(errors),
        lifecycle=_lifecycle(events),
        **fields,
    )


def _metrics(events: Sequence[Event], baselines: Mapping[str, float]) -> Metrics:
    steps: dict[str, StepMetrics] = {}
    for event in (event for event in events if event.name == "after_step"):
        old, duration = steps.get(event.subject, StepMetrics()), event.data["duration_ms"]
        is_slow = old.is_slow or duration > _SLOW_FACTOR * baselines.get(event.subject, float("inf"))
        tokens = old.tokens + event.data["tokens"]
        steps[event.subject] = StepMetrics(old.attempts + 1, old.time_ms + duration, tokens, is_slow)
    attempts, tokens = sum(step.attempts for step in steps.values()), sum(step.tokens for step in steps.values())
    return Metrics(max(event.time_ms for event in events), tokens, attempts, attempts - len(steps), steps)


def _lifecycle(events: Sequence[Event]) -> dict[str, tuple[State, ...]]:
    reached: dict[str, list[State]] = {}
    for event in events:
        if event.name == "after_load":
            reached[event.subject] = list(event.data["states"])
        elif event.name == "after_harness":
            for loaded in (states for states in reached.values() if states[-1] != "unavailable"):
                loaded.append("retired")
        elif (states := reached.get(event.subject, [])) and states[-1] in ("validated", "active"):
            is_executing = event.name == "before_step" or event.data.get("state") == "executing"
            if states[-1] == "validated" and (is_executing or event.data.get("state") == "active"):
                states.append("active")
            if is_executing:
                states.append("executing")
    return {name: tuple(states) for name, states in reached.items()}
