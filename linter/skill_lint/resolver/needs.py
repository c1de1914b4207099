"""Check that a chosen skill has what it needs: its dependencies and its tools."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from skill_lint.model.graph.dependencies import names_in
from skill_lint.model.graph.types import Dependency, Edge, Vertex
from skill_lint.model.hosts.hosts import hosts_for
from skill_lint.model.repository import Repository
from skill_lint.model.versions import satisfies
from skill_lint.text.patterns import pattern
from skill_lint.text.wording import listed

Status = Literal["found", "missing", "unchecked"]
_TOOL = pattern(r"([^\s,()]++)(?:\([^)]*+\)?)?")


class Need(NamedTuple):
    """`kind` is `tool`, `order`, or the type of a dependency. `unchecked` is for what only the host can know."""

    owner: Vertex
    kind: str
    name: str
    status: Status
    detail: str


def needs_of(repository: Repository, skill: Vertex, available_tools: Collection[str] | None = None) -> list[Need]:
    """Those of the skill, of its steps, and of all that they depend on."""
    graph = repository.graph
    steps = [edge for edge in graph.edges_from(skill) if edge.kind in ("sub-skill", "call")]
    needs = [
        Need(skill, "skill", edge.target.name if edge.target else edge.name, *_skill_status(edge)) for edge in steps
    ]
    order = graph.load_order(skill, *(edge.target for edge in steps if edge.target))
    for vertex in dict.fromkeys((skill, *order.steps)):
        needs += [*dependency_needs(repository, vertex), *_tool_needs(repository, vertex, available_tools)]
    if order.cycle:
        needs.append(Need(skill, "order", " -> ".join(order.cycle.names), "missing", "the dependencies form a cycle"))
    distinct: dict[tuple[str, str, str], Need] = {}
    for need in needs:
        distinct.setdefault((need.kind, need.name, need.status), need)
    return list(distinct.values())


def dependency_needs(repository: Repository, skill: Vertex) -> Iterator[Need]:
    for dependency, edge in repository.graph.dependencies(skill):
        name = f"{dependency.name} {dependency.range}".strip()
        if edge:
            yield Need(skill, "skill", name, *_skill_status(edge, dependency.range))
        elif dependency.type in ("file", "config"):
            yield Need(skill, dependency.type, name, *_file_status(repository, skill, dependency))
        elif name:
            yield Need(skill, dependency.type, name, "unchecked", "it belongs to the host")


def is_offered(tool: str, available: Collection[str] | None) -> bool:
    """`Bash` covers `Bash(git:*)`. None stands for every tool."""
    return available is None or tool in available or tool.partition("(")[0] in available


def _skill_status(edge: Edge, wanted: str = "") -> tuple[Status, str]:
    if edge.target is None:
        return ("missing", "no skill has this name") if edge.certainty == "certain" else ("unchecked", "it is not here")
    version = edge.target.member.version
    if wanted and version and satisfies(version, wanted) is False:
        return "missing", f"the version here is {version}"
    return "found", edge.target.path


def _file_status(repository: Repository, skill: Vertex, dependency: Dependency) -> tuple[Status, str]:
    statuses = {path: repository.listing.status(path) for path in skill.places(dependency.name)}
    if found := next((path for path, status in statuses.items() if status in ("file", "folder")), None):
        return "found", found
    return (
        ("unchecked", "it lies outside what is linted")
        if "unknown" in statuses.values()
        else ("missing", "no such file")
    )


def _tool_needs(repository: Repository, skill: Vertex, available: Collection[str] | None) -> Iterator[Need]:
    folder = skill.harness.folder if skill.harness else repository.folder_of(skill.path) or ""
    declared, hosts = repository.graph.tools(folder).by_name, hosts_for(repository.settings).considered
    for tool in _tools_of(skill):
        offering = [host.title for host in hosts if is_offered(tool, host.tools)]
        if available is not None and is_offered(tool, available):
            yield Need(skill, "tool", tool, "found", "given with --tool")
        elif tool in declared:
            yield Need(skill, "tool", tool, "found", declared[tool].place.path)
        elif available is not None:
            yield Need(skill, "tool", tool, "missing", "not given with --tool")
        elif offering:
            yield Need(skill, "tool", tool, "found", f"built into {listed(offering)}")
        else:
            yield Need(skill, "tool", tool, "unchecked", "neither built in nor declared here")


def _tools_of(skill: Vertex) -> Iterator[str]:
    fields = skill.member.fields
    if "tools" in fields:
        yield from filter(None, (item.node.string or item.node.text("name") for item in names_in(fields["tools"])))
    for item in fields["allowed-tools"].each() if "allowed-tools" in fields else ():
        yield from _TOOL.findall(item.node.string or "")
