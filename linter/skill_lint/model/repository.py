"""The whole repository. Each part is worked out when it is first asked for."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from skill_lint.disk.workspace import Workspace
from skill_lint.model.facts import HEADER, Documents, Fact, Value
from skill_lint.model.graph import Graph
from skill_lint.model.layout import Layout
from skill_lint.model.registries.types import Registry
from skill_lint.model.roles import ALL_ROLES, Role
from skill_lint.model.skills import Harness, Skill
from skill_lint.model.targets import Target, find_target
from skill_lint.parsing.data import DATA_SUFFIXES, DataFile
from skill_lint.parsing.document import Document
from skill_lint.settings.values import Settings
from skill_lint.text import paths
from skill_lint.text.source import Source

if TYPE_CHECKING:
    from skill_lint.model.gates import GateIndex
    from skill_lint.model.scenarios import ScenarioIndex
    from skill_lint.model.schemas import SchemaIndex

_PLAIN_KEYS = ("name", "description", "license", "compatibility", "allowed-tools")


class Repository:
    """All paths are relative to `root`. The whole root is known; `is_reported` says what the run is about."""

    def __init__(
        self,
        workspace: Workspace,
        settings: Settings,
        read_registries: Callable[[], tuple[Registry, ...]],
        layout: Layout,
        documents: Documents,
        is_reported: Callable[[str], bool],
    ) -> None:
        self.workspace = workspace
        self.root = workspace.root
        self.listing = workspace.listing
        self.settings = settings
        self._read_registries = read_registries
        self.layout = layout
        self.is_reported = is_reported
        self._documents = documents
        self._folders: dict[str, str | None] = {}
        self._derived: dict[object, Any] = {}

    def files(self, roles: Collection[Role] = ALL_ROLES) -> list[str]:
        """The reported Markdown files with one of these roles."""
        return [path for path, role in self._reported if role in roles]

    def role(self, path: str) -> Role | None:
        return self.layout.roles.get(path)

    def source(self, path: str) -> Source:
        return self.workspace.source(path)

    def data(self, path: str) -> DataFile:
        return self.workspace.data(path)

    def document(self, path: str) -> Document:
        """A parsed file. This is never cached between runs, so use a fact for what is asked of many files."""
        return self._documents.document(path)

    def fact(self, fact: Fact[Value], path: str) -> Value:
        return self._documents.fact(fact, path)

    def derived(self, work_out: "Callable[[Repository], Value]") -> Value:
        """The result of a function of the repository, computed once for all the rules that share it."""
        if work_out not in self._derived:
            self._derived[work_out] = work_out(self)
        return cast("Value", self._derived[work_out])

    def target(self, path: str, written: str) -> Target:
        """Where a link in the file `path` leads."""
        return find_target(self, path, written)

    def folder_of(self, path: str) -> str | None:
        """The folder of the skill or harness that a file belongs to."""
        if path not in self._folders:
            self._folders[path] = paths.enclosing(path, self._skill_and_harness_folders)
        return self._folders[path]

    def plugin_of(self, path: str) -> str | None:
        return paths.enclosing(path, self.layout.plugins)

    def harness_of(self, path: str) -> Harness | None:
        folder = self.folder_of(path)
        return None if folder is None else self._harnesses.get(folder)

    @cached_property
    def registries(self) -> tuple[Registry, ...]:
        return self._read_registries()

    @cached_property
    def declares_contracts(self) -> bool:
        """False only where there can be no registry, schema, gate or scenario: bare skills with plain frontmatter."""
        return (
            bool(self.layout.harnesses or self.layout.registries)
            or any(self.settings.values.get(key) for key in ("registries", "examples", "plugins"))
            or any(path.lower().endswith(DATA_SUFFIXES) for path in (*self.listing.files, *self.listing.symlinks))
            or any(folder.endswith("-plugin") for folder in self.listing.folders)
            or any(key.raw not in _PLAIN_KEYS for skill in self.skills for key, _ in skill.frontmatter.pairs)
        )

    @cached_property
    def skill_paths(self) -> tuple[str, ...]:
        flat = (path for files in self.layout.harnesses.values() for path in files)
        return tuple(sorted({*self.layout.skill_folders.values(), *flat}))

    @cached_property
    def skills(self) -> tuple[Skill, ...]:
        """Every skill, reported or not, by path. The SKILL.md beside a harness is not another skill."""
        flat = (skill for harness in self.harnesses for skill in harness.skills)
        agent_skills = (self._agent_skill(folder, path) for folder, path in self.layout.skill_folders.items())
        return tuple(sorted((*flat, *agent_skills), key=lambda skill: skill.path))

    @property
    def harnesses(self) -> Collection[Harness]:
        return self._harnesses.values()

    @cached_property
    def graph(self) -> Graph:
        return Graph(self)

    @cached_property
    def schemas(self) -> "SchemaIndex":
        from skill_lint.model.schemas import SchemaIndex

        return SchemaIndex(self)

    @cached_property
    def gates(self) -> "GateIndex":
        from skill_lint.model.gates import GateIndex

        return GateIndex(self)

    @cached_property
    def scenarios(self) -> "ScenarioIndex":
        from skill_lint.model.scenarios import ScenarioIndex

        return ScenarioIndex(self)

    @cached_property
    def _reported(self) -> list[tuple[str, Role]]:
        return [(path, role) for path, role in self.layout.roles.items() if self.is_reported(path)]

    @cached_property
    def _skill_and_harness_folders(self) -> frozenset[str]:
        return frozenset((*self.layout.skill_folders, *self.layout.harnesses))

    @cached_property
    def _harnesses(self) -> dict[str, Harness]:
        return {
            folder: Harness(
                folder,
                [self._skill(path, folder, folder, paths.stem(path)) for path in files],
                [registry for registry in self.registries if registry.kind == "harness" and registry.base == folder],
                self.listing,
            )
            for folder, files in self.layout.harnesses.items()
        }

    def _agent_skill(self, folder: str, path: str) -> Skill:
        scope = paths.parent(folder)
        plugin = self.plugin_of(path)
        if plugin is not None and paths.is_within(folder, paths.join(plugin, "skills")):
            scope = paths.join(plugin, "skills")
        if paths.enclosing(folder, self.layout.skill_folders) is not None:
            scope = paths.parent(folder)
        return self._skill(path, folder, scope, paths.name(folder) or self.root.name)

    def _skill(self, path: str, folder: str, scope: str, fallback_name: str) -> Skill:
        frontmatter = self.fact(HEADER, path).root
        name = (frontmatter.text("name") or "").strip() or fallback_name
        return Skill(name, path, self.layout.roles[path], folder, scope, self.plugin_of(path), frontmatter)
