"""What `skill-lint list` shows."""

from typing import Any

from skill_lint.model.graph.types import Vertex
from skill_lint.model.repository import Repository
from skill_lint.report.columns import columns
from skill_lint.report.paths import Relative
from skill_lint.text.wording import counted, listed


def kind_of(vertex: Vertex) -> str:
    if vertex.harness is None:
        return vertex.kind
    return "orchestrator" if vertex.member.is_orchestrator else "sub-skill"


def inventory(repository: Repository, relative: Relative) -> dict[str, Any]:
    """The JSON form. Each harness comes in running order, and Agent Skills by path."""
    graph, is_reported = repository.graph, repository.is_reported
    steps: dict[Vertex, int] = {}
    for harness in repository.harnesses:
        steps |= {step: number for number, step in enumerate(graph.execution_order(harness).steps, 1)}
    flat = [vertex for vertex in graph.skills if vertex.harness]
    flat.sort(key=lambda vertex: (vertex.scope, not vertex.member.is_orchestrator, steps.get(vertex, len(steps) + 1)))
    plugins = {
        registry.base: e.name
        for registry in repository.registries
        if registry.kind == "plugin"
        for e in registry.entries
    }
    skills = [
        {
            "name": vertex.name,
            "kind": kind_of(vertex),
            "version": vertex.member.version or None,
            "description": _description(vertex),
            "path": relative(vertex.path),
            "harness": relative(vertex.harness.folder) if vertex.harness else None,
            "step": steps.get(vertex),
            "plugin": _plugin(vertex, plugins, relative),
            "dependencies": [
                {"type": dependency.type, "name": dependency.name, "range": dependency.range or None}
                for dependency, _ in graph.dependencies(vertex)
            ],
        }
        for vertex in (*flat, *(vertex for vertex in graph.skills if not vertex.harness))
        if is_reported(vertex.path)
    ]
    registries = [
        {"path": relative(r.path), "kind": r.kind, "shape": r.shape, "entries": len(r.entries) if r.root else None}
        for r in repository.registries
        if is_reported(r.path)
    ]
    return {"version": 1, "skills": skills, "registries": registries}


def _description(vertex: Vertex) -> str | None:
    skill, field = vertex.member.skill, vertex.member.fields.get("description")
    return (skill.description if skill else "") or (field.node.string if field else None)


def _plugin(vertex: Vertex, names: dict[str, str], relative: Relative) -> str | None:
    folder = vertex.member.skill.plugin if vertex.member.skill else None
    return None if folder is None else names.get(folder) or relative(folder)


def inventory_table(report: dict[str, Any]) -> str:
    """A column that is empty throughout is left out."""
    skills = report["skills"]
    keys = [key for key in ("name", "kind", "step", "version", "plugin", "path") if any(s[key] for s in skills)]
    rows = [keys, *([str(skill[key] or "-") for key in keys] for skill in skills)]
    totals = [counted(len(skills), "skill")]
    if report["registries"]:
        totals.append(counted(len(report["registries"]), "registry", "registries"))
    return "\n".join([*([*columns(rows), ""] if skills else ()), f"{listed(totals)}.", ""])
