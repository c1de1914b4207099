"""The checks before the first step. A failure here ends the run, without a retry."""

from collections.abc import Iterator, Sequence

from skill_lint.executor.context import Context
from skill_lint.executor.contracts import summary
from skill_lint.executor.events import Category, RunError
from skill_lint.executor.feeding import fed
from skill_lint.executor.performers import Performer
from skill_lint.executor.plan import Step
from skill_lint.executor.tools import is_offered
from skill_lint.model.repository import Repository
from skill_lint.model.versions import satisfies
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
        if missing := list(_missing_dependencies(plan.repository, performer)):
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


def _missing_dependencies(repository: Repository, performer: Performer) -> Iterator[str]:
    """Packages and APIs belong to the host, and are not looked for."""
    graph, vertex = repository.graph, performer.vertex
    for dependency, edge in graph.dependencies(vertex):
        if edge and edge.target:
            version = edge.target.member.version
            is_missing = bool(dependency.range and version) and satisfies(version, dependency.range) is False
        elif edge:
            is_missing = edge.certainty == "certain"
        else:
            places = graph.places(vertex, dependency.name) if dependency.type in ("file", "config") else ()
            is_missing = bool(places) and all(repository.listing.status(path) == "missing" for path in places)
        if is_missing:
            yield quoted(f"{dependency.name} {dependency.range}")
