"""Write a plan to the disk. Each file ends up old or new, and the files of one fix go together."""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import NamedTuple

from skill_lint.fixing.plan import Change, FixPlan
from skill_lint.workspace.atomic import staged, staged_symlink
from skill_lint.workspace.workspace import SymlinkText, read_file, read_symlink


class Written(NamedTuple):
    """Files that belong together. With a `failure`, they are all as they were."""

    paths: list[str]
    failure: str | None


class _ObstacleError(Exception):
    """A file must be left alone."""


def write_plan(root: Path, plan: FixPlan) -> Iterator[Written]:
    for paths in plan.groups():
        try:
            _write_together(root, {path: plan.changes[path] for path in paths})
        except _ObstacleError as error:
            yield Written(paths, str(error))
        except OSError as error:
            yield Written(paths, f"writing failed ({(error.strerror or str(error)).lower()})")
        else:
            yield Written(paths, None)


def _write_together(root: Path, changes: Mapping[str, Change]) -> None:
    """All that needs room on the disk comes first, the way back too; then only renames are left."""
    with ExitStack() as stack:
        new, old = {}, {}
        for path, change in changes.items():
            _require_untouched(root, path, change)
            new[path] = stack.enter_context(_staged(root / path, change.after))
            if len(changes) > 1:
                old[path] = stack.enter_context(_staged(root / path, change.before))
        for path, change in changes.items():
            _require_untouched(root, path, change)
        try:
            for path, spare in new.items():
                os.replace(spare, root / path)
        except BaseException:
            for path, spare in old.items():
                if not os.path.lexists(new[path]):
                    os.replace(spare, root / path)
            raise


def _staged(target: Path, content: bytes) -> AbstractContextManager[Path]:
    return staged_symlink(target, os.fsdecode(content)) if isinstance(content, SymlinkText) else staged(target, content)


def _require_untouched(root: Path, path: str, change: Change) -> None:
    target = root / path
    is_link = isinstance(change.before, SymlinkText)
    real, read = (target.parent, read_symlink) if is_link else (target, read_file)
    # Plans name real files, so a symlink on the way has appeared since, and may lead out of the root.
    if Path(os.path.realpath(real)) != real or read(target) != change.before:
        raise _ObstacleError(f"{path} has changed since it was read")
    if not is_link and not (target.stat().st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise _ObstacleError(f"{path} is read-only")
