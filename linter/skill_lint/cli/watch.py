"""`--watch`: check again whenever a file changes."""

import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import click
import watchfiles

from skill_lint.cli import console
from skill_lint.engine.linter import Linter
from skill_lint.errors import SkillLintError
from skill_lint.workspace.walk import walk

_POLL_MILLISECONDS = 200
# Nothing is read from these, and `| tee` into one would otherwise set off the next run for ever.
_LOG_SUFFIXES = (".log", ".out", ".txt")

_Changes = set[tuple[watchfiles.Change, str]]


def watch(
    open_linter: Callable[[], Linter],
    check: Callable[[Linter], object],
    *,
    config: Path | None = None,
    written: Collection[Path] = (),
) -> int:
    """Run `check` now and after every change, until Ctrl-C. `written` are the files that `check` itself writes.

    Settings that are bad from the start raise `SkillLintError`. Later mistakes are told, and the watch goes on.
    """
    linter = open_linter()
    root = linter.project.root
    with suppress(KeyboardInterrupt):
        for is_first in _rounds(root, config.resolve() if config else None, {path.resolve() for path in written}):
            if not is_first and sys.stdout.isatty():
                click.clear()
            try:
                fresh = linter if is_first else open_linter()
                if fresh.project.settings.values != linter.project.settings.values:
                    linter = fresh
                check(linter)
            except SkillLintError as error:
                console.tell(f"error: {error}")
            console.tell("watching for changes. Press Ctrl-C to stop.")
    return 0


def _rounds(root: Path, config: Path | None, written: Collection[Path]) -> Iterator[bool]:
    """True once the watcher is running, so that no change can slip by the first check; then False for each change."""
    folders = [root] if config is None or config.is_relative_to(root) else [root, config.parent]
    batches = watchfiles.watch(
        *folders,
        watch_filter=None,
        rust_timeout=_POLL_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    try:
        next(batches)
        yield True
        for changes in batches:
            changed = set(_foreign(changes, written))
            if config in changed or _any_visible(root, changed):
                yield False
    except (OSError, RuntimeError) as error:
        advice = "Set WATCHFILES_FORCE_POLLING=1 if the system has run out of file watches."
        raise SkillLintError(f"{root} cannot be watched: {error}. {advice}") from error


def _foreign(changes: _Changes, written: Collection[Path]) -> Iterator[Path]:
    """The changed paths, less our own output."""
    for change, name in changes:
        path = Path(name)
        is_log = path.suffix in _LOG_SUFFIXES or _is_own_stream(path)
        if change is watchfiles.Change.modified and (is_log or path.is_dir()):
            continue
        if path not in written and (change is not watchfiles.Change.added or os.path.lexists(path)):
            yield path


def _is_own_stream(path: Path) -> bool:
    try:
        return any(os.path.samestat(path.stat(), os.fstat(stream.fileno())) for stream in (sys.stdout, sys.stderr))
    except OSError:
        return False


def _any_visible(root: Path, changed: Iterable[Path]) -> bool:
    """Whether the linter can see one of the paths: it skips `.git` and what git ignores."""
    inside = [path.relative_to(root) for path in changed if path.is_relative_to(root)]
    inside = [path for path in inside if ".git" not in path.parts]
    if not inside:
        return False
    listing = walk(root)
    return any(listing.status(path.as_posix()) != "unknown" for path in inside)
