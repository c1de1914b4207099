"""Skills and harnesses, with registry entries merged over frontmatter."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from skill_lint.model.located import Located
from skill_lint.model.registries.spellings import canonical_fields, loosely, number_of, orchestrates, text_of
from skill_lint.model.registries.types import Entry, Registry
from skill_lint.model.roles import Role
from skill_lint.model.versions import rank
from skill_lint.syntax.nodes import Node
from skill_lint.text import paths
from skill_lint.workspace.listing import Listing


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

    @property
    def names(self) -> tuple[str, str]:
        """Its own name, and that of its folder or file."""
        return self.name, paths.name(self.folder) if self.role is Role.SKILL else paths.stem(self.path)


class Member(NamedTuple):
    """One skill of a harness: its file, its registry entry, or both. `names` holds all that it answers to."""

    name: str
    names: frozenset[str]
    skill: Skill | None
    entry: Entry | None
    fields: Mapping[str, Located]
    entries: Sequence[Entry] = ()

    @classmethod
    def of(cls, skill: Skill | None, entries: Sequence[Entry] = ()) -> "Member":
        """Several registries may describe one skill; the first has the last word."""
        names = [*(skill.names if skill else ()), *(entry.name for entry in entries)]
        fields = canonical_fields(skill.path, skill.frontmatter) if skill else {}
        for entry in reversed(entries):
            fields.update(entry.fields)
        return cls(names[0], frozenset(filter(None, names)), skill, entries[0] if entries else None, fields, entries)

    @property
    def version(self) -> str:
        return text_of(self.fields, "version")

    @property
    def is_orchestrator(self) -> bool:
        return (self.skill is not None and self.skill.role is Role.ORCHESTRATOR) or orchestrates(self.fields)

    def number(self, field: str) -> float | None:
        """The value of `step` or `priority`."""
        return number_of(self.fields, field)


class Harness:
    """`folder` is the parent of `skills/`. A plain Agent Skill can be seen as a harness of one member."""

    def __init__(self, folder: str, skills: Sequence[Skill], registries: Sequence[Registry], listing: Listing) -> None:
        self.folder = folder
        self.skills = tuple(skills)
        self.registries = tuple(registries)
        self.members = _merge(skills, [entry for registry in registries for entry in registry.entries], listing)
        versioned = len({member.name for member in self.members}) < len(self.members)
        ranked = sorted(self.members, key=lambda member: rank(member.version)) if versioned else self.members
        self._by_name = {name: member for member in ranked for name in member.names}
        self._by_name |= {member.name: member for member in ranked}

    @cached_property
    def orchestrator(self) -> Member | None:
        found = [member for member in self.members if member.is_orchestrator]
        main = paths.join(self.folder, "skills/main.md")
        return min(found, key=lambda m: (m.skill is None, m.skill is None or m.skill.path != main), default=None)

    def member(self, name: str) -> Member | None:
        """By frontmatter name, file stem or registry id. Of several versions, the highest."""
        return self._by_name.get(name)


def _merge(skills: Sequence[Skill], entries: Sequence[Entry], listing: Listing) -> tuple[Member, ...]:
    by_path = {skill.path: skill for skill in skills} | {s.folder: s for s in skills if s.role is Role.SKILL}
    by_name = {loosely(name): skill for skill in skills for name in skill.names}
    by_name |= {name: skill for skill in skills for name in skill.names}
    main = next((skill for skill in skills if skill.role is Role.ORCHESTRATOR), None)
    groups: dict[tuple[str, str, str], tuple[Skill | None, list[Entry]]] = {}
    for entry in entries:
        files = (listing.resolve(path) for listed in entry.listed for path in listed.candidates)
        named = by_name.get(entry.name) or by_name.get(loosely(entry.name))
        skill = next((by_path[path] for path in files if path in by_path), named)
        if skill is None and not entry.listed and orchestrates(entry.fields):
            skill = main
        elif (
            skill is not named and skill is main and number_of(entry.fields, "step") and not orchestrates(entry.fields)
        ):
            skill = None  # A step of its own, which the orchestrator's file describes.
        identity = "" if skill and skill is named else entry.name
        if skill or entry.name:
            key = (skill.path if skill else "", identity, text_of(entry.fields, "version"))
            groups.setdefault(key, (skill, []))[1].append(entry)
    registered = {path for path, _, _ in groups}
    unregistered = (Member.of(skill) for skill in skills if skill.path not in registered)
    return (*(Member.of(skill, group) for skill, group in groups.values()), *unregistered)
