"""The checks before the first step. A failure here ends the run, without a retry."""

from collections.abc import Iterator, Sequence

from skill_lint.executor.context import Context
from skill_lint.executor.contracts import summary
from skill_lint.executor.events import Category, RunError
from skill_lint.executor.feeding import fed
from skill_lint.executor.plan import Step
from skill_lint.resolver.needs import dependency_needs, is_offered
from skill_lint.text.wording import listed, quoted


def obstacles(context: Context, route: Sequence[Step]) -> Iterator[RunError]:
    """Only the skills on the route are held to their needs."""
    plan, lead = context.plan, context.plan.lead
    if lead.fault:
        yield _error("SKILL_UNAVAILABLE", "load", f"{quoted(lead.name)} cannot be loaded: {lead.fault}.")
        return
    request = fed(lead.takes, context.request, context.offers(lead.name, 0), ())
    if not context.request.get("query", "absent").strip():
        yield _error("INVALID_INPUT", "validation", "The query is empty.")
    elif lead.takes and (faults := lead.takes.faults(request, "input")):
        yield _error("INVALID_INPUT", "validation", f"The request does not fit the input schema. {summary(faults)}")
    granted = context.scenario.values.get("permissions")
    for performer in {each.name: each for each in (lead, *(step.performers[0] for step in route))}.values():
        needs = f"{quoted(performer.name)} needs"
        dependencies = dependency_needs(plan.repository, performer.vertex)
        if missing := [quoted(need.name) for need in dependencies if need.status == "missing"]:
            yield _error("MISSING_DEPENDENCY", "load", f"{needs} {listed(missing)}, which cannot be found.")
        if missing := [
            quoted(t) for t in performer.names_under("tools") if not is_offered(t, context.toolbox.available)
        ]:
            yield _error("TOOL_UNAVAILABLE", "validation", f"{needs} {listed(missing)}, which the host does not offer.")
        asked = performer.names_under("permissions", "required_permissions", "metadata.permissions")
        if granted is not None and (missing := [quoted(name) for name in asked if name not in granted]):
            yield _error("PERMISSION_DENIED", "validation", f"{needs} {listed(missing)}, which is not granted.")
        if error := context.allowance and context.allowance.shortfall(performer, context.request):
            yield error


def _error(code: str, category: Category, message: str) -> RunError:
    return RunError(code, category, message, recoverable=False)
