"""Files to create or extend. They are written together or not at all, and none is ever replaced."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from skill_lint.errors import SkillLintError
from skill_lint.report.paths import path_from
from skill_lint.syntax.splices import Splice
from skill_lint.text.source import Source
from skill_lint.workspace.atomic import staged


class Changes:
    """Paths go from `root`. `kept` are files that were there already, and `advice` is what is left to the author."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.created: dict[str, bytes] = {}
        self.extended: dict[str, bytes] = {}
        self.kept: list[str] = []
        self.advice: list[str] = []

    def exists(self, path: str) -> bool:
        return os.path.lexists(self.root / path)

    def create(self, path: str, text: str) -> None:
        if self.exists(path):
            self.kept.append(path)
        else:
            self.created[path] = text.encode()

    def extend(self, source: Source, splice: Splice) -> None:
        (start, end), text, path = splice
        self.extended[path] = source.encode(source.exact[:start] + text + source.exact[end:])

    def summary(self) -> list[str]:
        """What was done to each file, and what is left to do."""
        return [*(f"{verb} {path_from(Path.cwd(), file)}" for verb, file in self.listing()), *self.advice]

    def listing(self) -> Iterator[tuple[str, Path]]:
        """What is done to each file."""
        for verb, paths in (("Created", self.created), ("Added an entry to", self.extended), ("Kept", self.kept)):
            yield from ((verb, self.root / path) for path in paths)

    def write(self) -> None:
        """Raises `SkillLintError`, with the disk as it was."""
        for path in (*self.created, *self.extended):
            if not Path(os.path.realpath(self.root / path)).is_relative_to(self.root):
                raise SkillLintError(f"{path} lies outside the repository, through a symlink. Nothing was written.")
        try:
            with ExitStack() as undo:
                for path, content in self.created.items():
                    _create(self.root / path, content, undo)
                # A plan extends one file at most, and this last step is atomic, so it needs no undoing.
                for path, content in self.extended.items():
                    target = (self.root / path).resolve()
                    with staged(target, content) as spare:
                        os.replace(spare, target)
                undo.pop_all()
        except OSError as error:
            raise SkillLintError(f"{path} cannot be written: {error.strerror}. Nothing was changed.") from error


def _create(file: Path, content: bytes, undo: ExitStack) -> None:
    for folder in reversed(file.parents):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(folder.rmdir)
    opened = file.open("xb")
    undo.callback(file.unlink)
    with opened:
        opened.write(content)
