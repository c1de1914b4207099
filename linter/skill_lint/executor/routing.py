"""Choose the steps of a run, and say why."""

from collections.abc import Iterator, Mapping
from typing import Any

from skill_lint.executor.plan import RunPlan, Step
from skill_lint.text.wording import listed, quoted


def decisions(plan: RunPlan, request: Mapping[str, Any]) -> Iterator[tuple[Step, bool, str]]:
    """Each step in order, whether it runs, and the reason."""
    wanted = request.get("analysis_type")
    for step in plan.steps.values():
        written = step.performers[0].member.fields.get("routing")
        routing = written.node.plain() if written and written.node.kind == "map" else {}
        types = routing.get("analysis_types")
        is_optional = routing.get("optional", routing.get("always_required") is False) is True
        if not is_optional or routing.get("always_required") is True or step.is_critical:
            yield step, True, f"{_position(plan, step)}; it is {'critical' if step.is_critical else 'required'}"
        elif wanted is None or not isinstance(types, list) or not types:
            yield step, True, f"{_position(plan, step)}; it is optional, and no `analysis_type` rules it out"
        elif wanted in types:
            yield step, True, f"{_position(plan, step)}; it is optional, and serves {quoted(wanted)}"
        else:
            yield step, False, f"it is optional, and serves {listed(map(quoted, types))} but not {quoted(wanted)}"


def _position(plan: RunPlan, step: Step) -> str:
    member = step.performers[0].member
    numbers = (f"its {field} is {n:g}" for field in ("step", "priority") if (n := member.number(field)) is not None)
    reason = next(numbers, "the orchestrator calls it" if plan.target.is_orchestrated else "it is the only step")
    return f"{reason}, and it follows {quoted(step.needs[-1])}" if step.needs else reason
