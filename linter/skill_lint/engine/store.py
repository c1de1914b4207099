"""What a linter keeps from one lint to the next."""

from collections.abc import Container

from skill_lint.engine.cache import Cache
from skill_lint.engine.cache_folder import CacheFile
from skill_lint.engine.project import Project
from skill_lint.engine.remembered import Memory
from skill_lint.workspace.workspace import Workspace


class Store:
    def __init__(self, project: Project, *, is_on_disk: bool) -> None:
        deciding = {key: value for key, value in project.settings.values.items() if key not in ("show", "fail-on")}
        key = (deciding, project.selection.extensions.fingerprint)
        self._file = CacheFile(project.root, *key) if is_on_disk else None
        self.cache = Cache.from_bytes(self._file.read() if self._file else b"")

    def memory(self, workspace: Workspace, targets: frozenset[str]) -> Memory:
        return Memory(workspace, targets, self.cache)

    def save(self, existing: Container[str]) -> None:
        if self._file and self.cache.is_changed:
            self._file.write(self.cache.to_bytes(existing))
            self.cache.is_changed = False
