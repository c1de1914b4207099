"""Find and read all the registries of a repository."""

from collections.abc import Callable, Iterable

from skill_lint.disk.workspace import Workspace
from skill_lint.model.registries.harness import read_harness_registries
from skill_lint.model.registries.index import read_indexes
from skill_lint.model.registries.plugins import read_plugin_registries
from skill_lint.model.registries.types import Registry
from skill_lint.settings.values import Settings
from skill_lint.text import paths

RegistryReader = Callable[[Workspace], Iterable[Registry]]


def read_registries(
    workspace: Workspace, settings: Settings, readers: Iterable[RegistryReader] = ()
) -> tuple[Registry, ...]:
    configured = [paths.join("", path) for path in settings.strings("registries")]
    return (
        *read_harness_registries(workspace, configured),
        *read_plugin_registries(workspace),
        *read_indexes(workspace),
        *(registry for reader in readers for registry in reader(workspace)),
    )
