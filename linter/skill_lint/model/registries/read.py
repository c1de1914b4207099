"""Find and read all the registries of a repository."""

from collections.abc import Callable, Iterable
from functools import cached_property

from skill_lint.model.registries.harness import read_harness_registries
from skill_lint.model.registries.index import read_indexes
from skill_lint.model.registries.plugins import find_manifests, may_list_paths, read_manifest, read_marketplaces
from skill_lint.model.registries.types import Registry
from skill_lint.settings.values import Settings
from skill_lint.text import paths
from skill_lint.workspace.workspace import Workspace

RegistryReader = Callable[[Workspace], Iterable[Registry]]


class RegistryFiles:
    """Most manifests say nothing of other files, so each is parsed only when it is asked for."""

    def __init__(self, workspace: Workspace, settings: Settings, readers: Iterable[RegistryReader] = ()) -> None:
        self._workspace = workspace
        self._configured = [paths.join("", path) for path in settings.registries]
        self._readers = readers
        self._put_off: set[Registry] = set()
        self._read: dict[Registry, Registry] = {}

    @cached_property
    def outlines(self) -> tuple[Registry, ...]:
        """Every registry, but a manifest that lists no path is left without its root and its entry."""
        workspace = self._workspace
        return (
            *read_harness_registries(workspace, self._configured),
            *map(self._outline, find_manifests(workspace)),
            *read_marketplaces(workspace),
            *read_indexes(workspace),
            *(registry for reader in self._readers for registry in reader(workspace)),
        )

    def whole(self, outline: Registry) -> Registry:
        """Only here does a missing `root` mean that the file does not parse."""
        if outline.root or outline.entries != () or outline not in self._put_off:
            return outline
        if outline not in self._read:
            self._read[outline] = read_manifest(self._workspace, outline)
        return self._read[outline]

    def _outline(self, manifest: Registry) -> Registry:
        if may_list_paths(self._workspace, manifest):
            return read_manifest(self._workspace, manifest)
        self._put_off.add(manifest)
        return manifest
