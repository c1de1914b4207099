"""Turn what skills declare and write into edges."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial

from skill_lint.model.base_repository import BaseRepository
from skill_lint.model.calls import CALLS, Call
from skill_lint.model.graph.dependencies import from_text, names_in, read_dependencies
from skill_lint.model.graph.names import Names, best_version
from skill_lint.model.graph.packages import installed_in, is_well_known, names_from_elsewhere
from skill_lint.model.graph.types import Dependency, Edge, EdgeKind, Vertex
from skill_lint.model.graph.wording import is_aside, is_english, is_invoked, is_placeholder, may_be_absent
from skill_lint.model.roles import Role
from skill_lint.model.skills import Harness
from skill_lint.text import paths


class EdgeFinder:
    def __init__(self, repository: BaseRepository, skills: Sequence[Vertex], names: Names) -> None:
        self._repository = repository
        self._names = names
        self._by_file = {vertex.path: vertex for vertex in skills if vertex.member.skill}
        self._written = {vertex: read_dependencies(vertex.member.fields) for vertex in skills}
        self._installed: dict[str, frozenset[str]] = {}
        self._optional = cache(self._optional_calls)
        self._from_elsewhere = cache(partial(names_from_elsewhere, repository))

    def dependencies(self, source: Vertex) -> Iterator[tuple[Dependency, Edge | None]]:
        """Each dependency with its type settled, and its edge if it is on a skill."""
        written = self._written[source]
        targets = [self._target(source, dependency) for dependency in written]
        unresolved = [dependency for dependency, target in zip(written, targets, strict=True) if not target]
        beside_skills = any(target and target is not source for target in targets)
        beside_packages = not beside_skills and any(self._is_package(source, other) for other in unresolved)
        for dependency, target in zip(written, targets, strict=True):
            edge = Edge(source, "dependency", dependency.name, dependency.place.path, dependency.place.span, target)
            if not target and (dependency.is_optional or self._is_elsewhere(dependency.name, source)):
                yield dependency._replace(type="other") if dependency.type == "name" else dependency, None
            elif dependency.type != "name":
                yield dependency, edge if target or (dependency.type == "skill" and dependency.name) else None
            elif target and not (beside_packages and source.harness is None):
                yield dependency._replace(type="skill"), edge
            elif not target and (meant := self._as_missing(edge, dependency, beside_skills, beside_packages)):
                yield dependency._replace(type="skill"), meant
            else:
                yield dependency._replace(type="package"), None

    def references(self, source: Vertex) -> Iterator[Edge]:
        """The edges other than dependencies."""
        fields = source.member.fields
        keys: dict[str, EdgeKind] = {"sub_skills": "sub-skill", "fallback_skill": "fallback"}
        for key, kind in keys.items():
            for place in names_in(fields[key]) if key in fields else ():
                if (place.node.string or "").strip():
                    named = from_text(place, "skill")
                    target = self._target(source, named) or self._by_path(source, named.name)
                    yield Edge(source, kind, named.name, place.path, place.span, target)
        if source.member.skill:
            for call in self._repository.fact(CALLS, source.path):
                edge = self._call(source, call)
                # A skill that names itself is showing how it is used.
                if edge and not (edge.target and edge.target.path == source.path):
                    yield edge

    def _target(self, source: Vertex, dependency: Dependency) -> Vertex | None:
        if dependency.type == "file" and not dependency.is_typed:
            return self._by_path(source, dependency.name)
        if dependency.type not in ("name", "skill"):
            return None
        target = best_version(self._names.candidates(dependency.name, source, loose=True), dependency.range)
        if target is None:
            return self._by_path(source, dependency.name) if "/" in dependency.name else None
        if dependency.type == "name" and source.harness is None:
            # A skill about a package is often named after it.
            could_be_package = is_well_known(dependency.name) and dependency.name.count("-") < 2
            is_namesake = target is source and (bool(dependency.range) or could_be_package)
            if is_namesake or dependency.name in self._installs(source):
                return None
        return target

    def _by_path(self, source: Vertex, written: str) -> Vertex | None:
        for path in source.places(written):
            if found := self._by_file.get(path) or self._by_file.get(paths.join(path, "SKILL.md")):
                return found
        return None

    def _installs(self, source: Vertex) -> frozenset[str]:
        if source.path not in self._installed:
            self._installed[source.path] = installed_in(self._repository.source(source.path).text)
        return self._installed[source.path]

    def _is_package(self, source: Vertex, dependency: Dependency) -> bool:
        name = dependency.name
        if dependency.type != "name" or name.startswith("sub-"):
            return dependency.type == "package"
        return bool(dependency.range) or is_well_known(name) or name.lower().replace("_", "-") in self._installs(source)

    def _as_missing(
        self, edge: Edge, dependency: Dependency, beside_skills: bool, beside_packages: bool
    ) -> Edge | None:
        """The edge for a bare name that no skill has, if it was meant to be one."""
        name, source = edge.name, edge.source
        if name.startswith("sub-") or name in self._former_names:
            return edge
        if "/" in name or "." in name or self._is_package(source, dependency._replace(range="")):
            return None
        if ":" in name or (not beside_packages and self._names.suggestion(name, source)):
            return edge
        if dependency.range:
            return edge if self._names.suggestion(name, source) else None
        if beside_packages or name != name.lower() or (not beside_skills and self._package_lead > 2):
            return None
        if source.harness:
            return edge if "-" in name else edge._replace(certainty="probable")
        if beside_skills or ("-" in name and self._package_lead < 0):
            return edge._replace(certainty="probable")
        return edge._replace(certainty="possible") if "-" in name else None

    @cached_property
    def _former_names(self) -> frozenset[str]:
        """The skills at the revision of `--since`."""
        base = self._repository.base
        return frozenset(name for skill in (base.skills if base else ()) for name in skill.names)

    @cached_property
    def _package_lead(self) -> int:
        """How many more of the repository's dependencies are packages than are its own skills."""
        balance = 0
        for source, written in self._written.items():
            for dependency in written:
                if not dependency.is_typed:
                    balance += -1 if self._target(source, dependency) else self._is_package(source, dependency)
        return balance

    def _is_elsewhere(self, name: str, source: Vertex) -> bool:
        """A command, a subagent, a plugin, a skill from another repository, or one in a folder that is not read."""
        plugin, colon, bare = name.removeprefix("/").rpartition(":")
        if bare in self._commands or name in self._names.plugins or (colon and plugin not in self._names.plugins):
            return True
        if not colon and bare in self._from_elsewhere(source.path):
            return True
        return source.harness is None and self._repository.listing.status(paths.join(source.scope, bare)) == "unknown"

    @cached_property
    def _commands(self) -> frozenset[str]:
        return frozenset(
            paths.stem(path)
            for path, role in self._repository.layout.roles.items()
            if role in (Role.COMMAND, Role.SUBAGENT)
        )

    def _call(self, source: Vertex, call: Call) -> Edge | None:
        target = best_version(self._names.candidates(call.name, source))
        is_explicit = call.form in ("call", "fenced")
        is_call = is_explicit or (call.form != "word" and source.member.is_orchestrator)
        edge = Edge(
            source, "call" if is_call else "mention", call.name, source.path, call.span, target, is_explicit=is_explicit
        )
        if target:
            # In backticks, a name such as `citations` is more likely a field than a skill outside the harness.
            return edge if is_explicit or target.harness is source.harness else None
        is_step = call.name.startswith("sub-") and source.harness is not None and not is_english(call.name)
        if call.form == "word" or not (is_explicit or is_step):
            return None
        if is_placeholder(call.name) or self._is_elsewhere(call.name, source):
            return None
        if is_explicit:
            is_own = is_step or self._names.suggestion(call.name, source)
            return edge if is_own or (call.form == "call" and self._is_needed(call.name, source)) else None
        return self._unknown_step(edge, call)

    def _is_needed(self, name: str, source: Vertex) -> bool:
        """A harness holds all that it calls, unless it says what to do without a skill."""
        return source.harness is not None and name not in self._optional(source.harness)

    def _optional_calls(self, harness: Harness) -> set[str]:
        texts = {skill.path: self._repository.source(skill.path).text for skill in harness.skills}
        calls = ((call, text) for path, text in texts.items() for call in self._repository.fact(CALLS, path))
        return {call.name for call, text in calls if may_be_absent(text, call.span)}

    def _unknown_step(self, edge: Edge, call: Call) -> Edge | None:
        """The edge for a `sub-x` in prose that no skill answers to, if it was meant to be run."""
        text, is_call = self._repository.source(edge.path).text, edge.kind == "call"
        if is_aside(text, call.span.start):
            return None
        if self._names.suggestion(call.name, edge.source) or (is_call and call.form == "code"):
            return edge if is_call else edge._replace(certainty="probable")
        is_name = call.name.count("-") > 1 or is_invoked(text, call.span.start)
        return edge._replace(certainty="probable") if is_call and is_name else None
