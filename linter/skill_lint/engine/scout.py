"""List the root on another core, while this process is still importing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from skill_lint.engine.forks import Fork, can_fork, usable_cores

if TYPE_CHECKING:
    from skill_lint.workspace.workspace import Workspace


class Scout:
    def __init__(self, fork: Fork) -> None:
        self._fork = fork

    def take(self, root: Path) -> "Workspace | None":
        """A workspace on `root`. It is given only once, since the disk may change."""
        from skill_lint.workspace.workspace import Workspace

        listed, plain = self._fork.receive() or ("", None)
        self._fork.close()
        return Workspace.from_plain(root, plain) if listed == str(root) else None


@contextmanager
def scouting(given: Sequence[Path], *, use_cache: bool) -> Iterator[Scout | None]:
    """`given` are the paths on the command line."""
    # A run about one skill will ask whether any other has its name or its description. A cached run looks for itself.
    glances = not use_cache and any(path.name == "SKILL.md" for path in given)
    if can_fork() and usable_cores() > 1:
        with Fork(lambda: _explore(given, glances)) as fork:
            yield Scout(fork)
    else:
        yield None


def _explore(given: Sequence[Path], glances: bool) -> Iterator[object]:
    from skill_lint.workspace.root import find_root, locate
    from skill_lint.workspace.workspace import Workspace

    workspace = Workspace(find_root([locate(path) for path in given or [Path()]]))
    if glances:
        for path in workspace.listing.named("SKILL.md"):
            workspace.glance(path)
    yield str(workspace.root), workspace.to_plain()
