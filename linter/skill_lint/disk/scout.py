"""List the root on another core, while this process is still importing.

This is only a head start. Where there is no fork, or anything goes wrong, the root is listed in the usual way.
"""

import marshal
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skill_lint.disk.workspace import Workspace

# The `signal` module is slow to import, and the number is the same on every system with fork.
_SIGKILL = 9


class Scout:
    """A context manager, which leaves no process behind. Enter it before any thread starts."""

    def __init__(self, given: Sequence[Path]) -> None:
        self._given = given
        self._process = 0
        self._pipe = -1

    def __enter__(self) -> "Scout":
        if sys.platform == "linux" and len(os.sched_getaffinity(0)) > 1:
            with suppress(OSError):
                self._pipe, writing = os.pipe()
                try:
                    self._process = os.fork() or self._explore(writing)
                finally:
                    os.close(writing)
        return self

    def __exit__(self, *_: object) -> None:
        if self._pipe >= 0:
            os.close(self._pipe)
        if self._process:
            # A parent that ignores SIGCHLD has no child left to wait for.
            with suppress(OSError):
                if not os.waitpid(self._process, os.WNOHANG)[0]:
                    os.kill(self._process, _SIGKILL)
                    os.waitpid(self._process, 0)
        self._process, self._pipe = 0, -1

    def take(self, root: Path) -> "Workspace | None":
        """A workspace on `root`. It is given once, since the disk may change."""
        from skill_lint.disk.workspace import Workspace

        if not self._process:
            return None
        try:
            with open(self._pipe, "rb", closefd=False) as pipe:
                listed, plain = marshal.loads(pipe.read())
        except (OSError, EOFError, ValueError):
            return None
        finally:
            self.__exit__()
        return Workspace.from_plain(root, plain) if listed == str(root) else None

    def _explore(self, writing: int) -> int:
        """Runs in the child, and never returns."""
        try:
            os.close(self._pipe)
            from skill_lint.disk.root import find_root, locate
            from skill_lint.disk.workspace import Workspace

            workspace = Workspace(find_root([locate(path) for path in self._given or [Path()]]))
            # A run about some skills will want to know whether the others have their names or descriptions.
            is_narrow = any(path.name == "SKILL.md" for path in self._given)
            for path in workspace.listing.named("SKILL.md") if is_narrow else ():
                workspace.glance(path)
            with open(writing, "wb") as pipe:
                pipe.write(marshal.dumps((str(workspace.root), workspace.to_plain())))
        finally:
            os._exit(0)
