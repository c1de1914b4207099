"""A repository's files, skills and registries, on which the rest of the model is built."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import Any, Self, cast

from skill_lint.model.facts import HEADER, Documents, Fact, Value
from skill_lint.model.layout import Layout
from skill_lint.model.registries.read import RegistryFiles
from skill_lint.model.registries.types import Registry
from skill_lint.model.roles import ALL_ROLES, Role
from skill_lint.model.skills import Harness, Skill
from skill_lint.settings.values import Settings
from skill_lint.syntax.data import DataFile
from skill_lint.syntax.document import Document
from skill_lint.text import paths
from skill_lint.text.source import Source
from skill_lint.workspace.workspace import Workspace


class BaseRepository:
    """All paths are relative to `root`. The whole root is known; `is_reported` says what the run is about."""

    def __init__(
        self,
        workspace: Workspace,
        settings: Settings,
        registry_files: RegistryFiles,
        layout: Layout,
        documents: Documents,
        is_reported: Callable[[str], bool],
        targets: Collection[str],
    ) -> None:
        self.workspace = workspace
        self.root = workspace.root
        self.listing = workspace.listing
        self.settings = settings
        self.registry_files = registry_files
        self.layout = layout
        self.is_reported = is_reported
        self.targets = targets
        self._documents = documents
        self._agent_skills: dict[str, Skill] = {}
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

    def derived(self, work_out: Callable[[Self], Value]) -> Value:
        """The result of a function of the repository, computed once for all the rules that share it."""
        if work_out not in self._derived:
            self._derived[work_out] = work_out(self)
        return cast("Value", self._derived[work_out])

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
        return tuple(map(self.registry_files.whole, self.registry_files.outlines))

    @cached_property
    def skill_paths(self) -> tuple[str, ...]:
        flat = (path for files in self.layout.harnesses.values() for path in files)
        return tuple(sorted({*self.layout.skill_folders.values(), *flat}))

    @cached_property
    def skills(self) -> tuple[Skill, ...]:
        """Every skill, reported or not, by path. The SKILL.md beside a harness is not another skill."""
        return self._skills_among(self.layout.skill_folders.values())

    @cached_property
    def reported_skills(self) -> tuple[Skill, ...]:
        """This does not read the other Agent Skills."""
        skills = self._skills_among(filter(self.is_reported, self.layout.skill_folders.values()))
        return tuple(skill for skill in skills if self.is_reported(skill.path))

    def agent_skill(self, path: str) -> Skill:
        """The skill of one of the files in `layout.skill_folders`."""
        if path not in self._agent_skills:
            folder = paths.parent(path)
            self._agent_skills[path] = self._skill(
                path, folder, self.scopes[path], paths.name(folder) or self.root.name
            )
        return self._agent_skills[path]

    @cached_property
    def scopes(self) -> dict[str, str]:
        """By the path of each Agent Skill, in order, its `Skill.scope`. No file is read for this."""
        return {path: self._scope(paths.parent(path), path) for path in sorted(self.layout.skill_folders.values())}

    @property
    def harnesses(self) -> Collection[Harness]:
        return self._harnesses.values()

    @cached_property
    def _reported(self) -> list[tuple[str, Role]]:
        return [(path, role) for path, role in self.layout.roles.items() if self.is_reported(path)]

    @cached_property
    def _skill_and_harness_folders(self) -> frozenset[str]:
        return frozenset((*self.layout.skill_folders, *self.layout.harnesses))

    @cached_property
    def _harnesses(self) -> dict[str, Harness]:
        registries: dict[str, list[Registry]] = {}
        for registry in self.registries if self.layout.harnesses else ():
            if registry.kind == "harness":
                registries.setdefault(registry.base, []).append(registry)
        return {
            folder: Harness(
                folder,
                [self._skill(path, folder, folder, paths.stem(path)) for path in files],
                registries.get(folder, ()),
                self.listing,
            )
            for folder, files in self.layout.harnesses.items()
        }

    def _skills_among(self, agent_paths: Iterable[str]) -> tuple[Skill, ...]:
        flat = (skill for harness in self.harnesses for skill in harness.skills)
        return tuple(sorted((*flat, *map(self.agent_skill, agent_paths)), key=lambda skill: skill.path))

    def _scope(self, folder: str, path: str) -> str:
        plugin = self.plugin_of(path)
        is_in_plugin = plugin is not None and paths.is_within(folder, home := paths.join(plugin, "skills"))
        if is_in_plugin and paths.enclosing(folder, self.layout.skill_folders) is None:
            return home
        return paths.parent(folder)

    def _skill(self, path: str, folder: str, scope: str, fallback_name: str) -> Skill:
        frontmatter = self.fact(HEADER, path).root
        name = (frontmatter.text("name") or "").strip() or fallback_name
        return Skill(name, path, self.layout.roles[path], folder, scope, self.plugin_of(path), frontmatter)
