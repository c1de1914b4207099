"""Load a skill for running. One that cannot be loaded is marked unavailable, and the rest go on."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from skill_lint.executor.contracts import StepContract
from skill_lint.model.facts import HEADER
from skill_lint.model.graph.dependencies import names_in
from skill_lint.model.graph.types import Vertex
from skill_lint.model.repository import Repository
from skill_lint.model.scenarios.targets import ScenarioTarget
from skill_lint.model.skills import Member
from skill_lint.text.wording import quoted

State = Literal["unloaded", "discovered", "registered", "validated", "active", "executing", "retired", "unavailable"]
_LOADING: tuple[State, ...] = ("unloaded", "discovered", "registered", "validated")


class LoadedSkill(NamedTuple):
    """`states` are those that loading took it through. With a `fault`, the last is `unavailable`."""

    vertex: Vertex
    states: tuple[State, ...]
    fault: str | None
    text: str
    orchestrator_text: str | None
    takes: StepContract | None
    gives: StepContract | None

    @property
    def name(self) -> str:
        return self.vertex.name

    @property
    def member(self) -> Member:
        return self.vertex.member

    def names_under(self, *fields: str) -> list[str]:
        """The names that the skill lists under any of these fields."""
        written = (self.member.fields[field] for field in fields if field in self.member.fields)
        items = (item.node for field in written for item in names_in(field))
        return [name for item in items if (name := item.string or item.text("name"))]


def load_performer(repository: Repository, target: ScenarioTarget, vertex: Vertex) -> LoadedSkill:
    member = vertex.member
    contracts, schema_fault = load_contracts(repository, member)
    faults = (_undiscovered(repository, member), _unregistered(repository, member), schema_fault)
    reached = next((index for index, fault in enumerate(faults) if fault), None)
    states = _LOADING if reached is None else (*_LOADING[: reached + 1], "unavailable")
    fault = None if reached is None else faults[reached]
    texts = target.text(member), target.orchestrator_text(vertex)
    return LoadedSkill(vertex, states, fault, *texts, contracts.get("input"), contracts.get("output"))


def load_contracts(repository: Repository, member: Member) -> tuple[Mapping[str, StepContract], str | None]:
    """The input and output schemas, and why one of them is not there."""
    contracts, fault = {}, None
    for side in ("input", "output"):
        found = repository.schemas.contract(member, side)
        if found and found.schema:
            contracts[side] = StepContract(found.schema, found.written)
        elif found and " " not in found.written.node.raw:  # With spaces, it describes the value in words.
            fault = f"its {side} schema {quoted(found.written.node.raw)} is missing or cannot be read"
    return contracts, fault


def _undiscovered(repository: Repository, member: Member) -> str | None:
    if member.skill:
        fault = repository.source(member.skill.path).fault
        return f"its file cannot be used, because {fault.reason}" if fault else None
    for listed in member.entry.listed if member.entry else ():
        if all(repository.listing.status(path) == "missing" for path in listed.candidates):
            return f"its file {quoted(listed.written.node.raw)} does not exist"
    return None


def _unregistered(repository: Repository, member: Member) -> str | None:
    """Frontmatter from which the name can be recovered will do, and so will a registry entry or none at all."""
    if member.entry or not member.skill:
        return None
    header, source = repository.fact(HEADER, member.skill.path), repository.source(member.skill.path)
    is_lost = not header.is_sound and not header.root.text("name") and source.text.startswith("---", source.start)
    return "its frontmatter cannot be read" if is_lost else None
