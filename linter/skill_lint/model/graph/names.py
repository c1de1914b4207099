"""Resolve a name to a skill, from the nearest scope outwards."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from skill_lint.model.graph.types import Vertex
from skill_lint.model.near_names import NearNames
from skill_lint.model.registries.spellings import loosely
from skill_lint.model.roles import Role
from skill_lint.model.versions import rank, satisfies


class Names:
    """`plugins` maps the name of each plugin to its folders, for names such as `plugin:skill`."""

    def __init__(self, skills: Sequence[Vertex], plugins: Mapping[str, Iterable[str]]) -> None:
        self.plugins = plugins
        self._scoped: dict[str, dict[str, list[Vertex]]] = {}
        self._loose: dict[tuple[str, str], list[Vertex]] = {}
        self._in_plugin: dict[tuple[str, str], list[Vertex]] = {}
        self._public: dict[str, list[Vertex]] = {}
        self._near: dict[str, NearNames] = {}
        for vertex in skills:
            skill = vertex.member.skill
            for name in vertex.member.names:
                self._scoped.setdefault(vertex.scope, {}).setdefault(name, []).append(vertex)
                # A harness's steps are its own; only its orchestrator is known outside it.
                if not skill or not (skill.role is Role.SKILL or (vertex.member.is_orchestrator and name != "main")):
                    continue
                self._public.setdefault(name, []).append(vertex)
                if skill.plugin is not None:
                    self._in_plugin.setdefault((skill.plugin, name), []).append(vertex)
            for name in {loosely(name) for name in vertex.member.names} if vertex.harness else ():
                self._loose.setdefault((vertex.scope, name), []).append(vertex)

    def candidates(self, name: str, origin: Vertex | None, *, loose: bool = False) -> Sequence[Vertex]:
        """Every version of the skill. A registry may be `loose` about `sub-` and underscores."""
        name = name.removeprefix("/").removesuffix(".md")
        plugin, colon, bare = name.rpartition(":")
        if colon:
            folders = self.plugins.get(plugin, ())
            found = [vertex for folder in folders for vertex in self._in_plugin.get((folder, bare), ())]
            return found or (self.candidates(bare, origin) if folders and origin and origin.harness else ())
        if origin is None:
            return self._public.get(name) or self._everywhere.get(name, ())
        skill = origin.member.skill
        return (
            self._scoped.get(origin.scope, {}).get(name)
            or (self._loose.get((origin.scope, loosely(name))) if loose else None)
            or (self._in_plugin.get((skill.plugin, name)) if skill and skill.plugin is not None else None)
            or self._public.get(name, ())
        )

    def suggestion(self, name: str, origin: Vertex) -> str | None:
        """The skill that `name` is probably a misspelling of."""
        if origin.scope not in self._near:
            self._near[origin.scope] = NearNames(self._scoped.get(origin.scope, ()))
        prefix, colon, bare = name.rpartition(":")
        loose = self._loose.get((origin.scope, loosely(bare)))
        match = loose[0].name if loose else self._near[origin.scope].nearest(bare) or self._near_public.nearest(bare)
        return prefix + colon + match if match and match not in origin.member.names else None

    @cached_property
    def _everywhere(self) -> dict[str, list[Vertex]]:
        index: dict[str, list[Vertex]] = {}
        for scope in self._scoped.values():
            for name, vertices in scope.items():
                index.setdefault(name, []).extend(vertices)
        return index

    @cached_property
    def _near_public(self) -> NearNames:
        return NearNames(self._public)


def best_version(candidates: Sequence[Vertex], wanted: str = "") -> Vertex | None:
    """The highest version in the range; the highest of all if none is."""
    if len(candidates) < 2:
        return candidates[0] if candidates else None
    fitting = [vertex for vertex in candidates if wanted and satisfies(vertex.member.version, wanted)]
    return max(fitting or candidates, key=lambda vertex: rank(vertex.member.version))
