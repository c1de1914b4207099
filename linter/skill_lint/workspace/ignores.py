"""Which paths git ignores."""

from pathlib import Path

from skill_lint.text import paths
from skill_lint.text.limits import MAX_FILE_BYTES
from skill_lint.text.source import BOM
from skill_lint.workspace.git import list_files
from skill_lint.workspace.globs import Globs


class Ignores:
    """In a work tree git itself answers, so a force-added file counts. Elsewhere the .gitignore files do."""

    def __init__(self, root: Path) -> None:
        self.has_any = False
        self._root = root
        self._by_git: dict[str, frozenset[str] | None] = {}
        self._by_file: dict[str, Globs] = {}

    def enter_work_tree(self, folder: str) -> None:
        ignored = list_files(self._root / folder, "--others", "--ignored", "--exclude-standard", "--directory")
        # A root that is itself ignored was asked for by name.
        self._by_git[folder] = None if ignored is None or "." in ignored else ignored
        self.has_any |= bool(self._by_git[folder])

    def enter_gitignore(self, folder: str) -> None:
        tree = paths.enclosing(paths.join(folder, ".gitignore"), self._by_git)
        if tree is not None and self._by_git[tree] is not None:
            return
        try:
            with (self._root / folder / ".gitignore").open(encoding="utf-8", errors="replace") as file:
                globs = Globs(file.read(MAX_FILE_BYTES).removeprefix(BOM).splitlines())
        except OSError:
            return
        if globs:
            self._by_file[folder] = globs
            self.has_any = True

    def covers(self, path: str, *, is_folder: bool) -> bool:
        for folder in paths.ancestors(path):
            inner = path[len(folder) + 1 :] if folder else path
            if folder in self._by_file:
                verdict = self._by_file[folder].verdict(inner + "/" * is_folder)
                if verdict is not None:
                    return verdict
            if folder in self._by_git:
                return inner in (self._by_git[folder] or ())
        return False
