"""Skills and harnesses, with registry entries merged over frontmatter."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from skill_lint.disk.listing import Listing
from skill_lint.model.located import Located
from skill_lint.model.registries.spellings import ORCHESTRATOR_KINDS, canonical_fields
from skill_lint.model.registries.types import Entry, Registry
from skill_lint.model.roles import Role
from skill_lint.parsing.nodes import Node
from skill_lint.text import paths


class Skill(NamedTuple):
    """An Agent Skill, or a skill file of a harness.

    `name` falls back to the folder's name or the file's stem. Bundled paths start at `folder`, which in a
    harness is the parent of `skills/`. Names are unique within `scope`: a harness, a plugin or a skills folder.
    """

    name: str
    path: str
    role: Role
    folder: str
    scope: str
    plugin: str | None
    frontmatter: Node

    @property
    def description(self) -> str:
        return self.frontmatter.text("description") or ""


class Member(NamedTuple):
    """One skill of a harness: its file, its registry entry, or both. `names` holds all that it answers to."""

    name: str
    names: frozenset[str]
    skill: Skill | None
    entry: Entry | None
    fields: Mapping[str, Located]

    @property
    def is_orchestrator(self) -> bool:
        kind, step = self.fields.get("kind"), self.fields.get("step")
        return (
            (self.skill is not None and self.skill.role is Role.ORCHESTRATOR)
            or (kind is not None and kind.node.raw in ORCHESTRATOR_KINDS)
            or (kind is None and step is not None and step.node.raw == "0")
        )


class Harness:
    """`folder` is the parent of `skills/`. A plain Agent Skill can be seen as a harness of one member."""

    def __init__(self, folder: str, skills: Sequence[Skill], registries: Sequence[Registry], listing: Listing) -> None:
        self.folder = folder
        self.skills = tuple(skills)
        self.registries = tuple(registries)
        self.members = _merge(skills, [entry for registry in registries for entry in registry.entries], listing)
        self._by_name = {name: member for member in self.members for name in member.names}
        self._by_name |= {member.name: member for member in self.members}

    @property
    def orchestrator(self) -> Member | None:
        found = [member for member in self.members if member.is_orchestrator]
        return next((member for member in found if member.skill), found[0] if found else None)

    def member(self, name: str) -> Member | None:
        """By frontmatter name, file stem or registry id."""
        return self._by_name.get(name)


def _loosely(name: str) -> str:
    """Registries write `sub-core-analysis` as `core_analysis` too."""
    return name.lower().replace("_", "-").removeprefix("sub-")


def _names(skill: Skill) -> tuple[str, str]:
    return skill.name, paths.name(skill.folder) if skill.role is Role.SKILL else paths.stem(skill.path)


def _merge(skills: Sequence[Skill], entries: Sequence[Entry], listing: Listing) -> tuple[Member, ...]:
    by_path = {skill.path: skill for skill in skills} | {s.folder: s for s in skills if s.role is Role.SKILL}
    by_name = {_loosely(name): skill for skill in skills for name in _names(skill)}
    by_name |= {name: skill for skill in skills for name in _names(skill)}
    members, registered = [], set()
    for entry in entries:
        files = (listing.resolve(path) for listed in entry.listed for path in listed.candidates)
        skill = next((by_path[path] for path in files if path in by_path), None)
        skill = skill or by_name.get(entry.name) or by_name.get(_loosely(entry.name))
        members.append(_member(skill, entry))
        registered.add(skill.path if skill else None)
    return (*members, *(_member(skill, None) for skill in skills if skill.path not in registered))


def _member(skill: Skill | None, entry: Entry | None) -> Member:
    names = [*(_names(skill) if skill else ()), *([entry.name] if entry else ())]
    fields = canonical_fields(skill.path, skill.frontmatter) if skill else {}
    return Member(names[0], frozenset(filter(None, names)), skill, entry, {**fields, **(entry.fields if entry else {})})
