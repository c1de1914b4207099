"""`--watch`: check again whenever a file changes."""

import os
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import click
import watchfiles

from skill_lint.baseline.location import baseline_path
from skill_lint.cli import console
from skill_lint.engine.findings import LintResult
from skill_lint.engine.linter import Linter
from skill_lint.errors import SkillLintError
from skill_lint.workspace.walk import walk

_POLL_MILLISECONDS = 200

_Changes = set[tuple[watchfiles.Change, str]]


def watch(
    open_linter: Callable[[], Linter],
    check: Callable[[Linter], object],
    *,
    config: Path | None = None,
    baseline: Path | None = None,
    written: Collection[Path] = (),
) -> int:
    """Run `check` now and after every change, until Ctrl-C. `written` are the files that `check` itself writes.

    A change that touches no checked file and alters no finding is passed over in silence.
    Settings that are bad from the start raise `SkillLintError`. Later mistakes are told, and the watch goes on.
    """
    linter = open_linter()
    root = linter.project.root
    last: LintResult | None = None
    with suppress(KeyboardInterrupt):
        for changed in _rounds(root, config.resolve() if config else None, {path.resolve() for path in written}):
            try:
                before, last = last, None
                fresh = open_linter() if changed else linter
                if fresh.project.settings.values != linter.project.settings.values:
                    linter, before = fresh, None
                last = linter.lint()
                if (
                    before
                    and baseline_path(linter.project, baseline) not in changed
                    and _is_same(before, last, changed)
                ):
                    continue
                if changed and sys.stdout.isatty():
                    click.clear()
                check(linter)
            except SkillLintError as error:
                console.tell(f"error: {error}")
            console.tell("watching for changes. Press Ctrl-C to stop.")
    return 0


def _is_same(before: LintResult, now: LintResult, changed: Collection[Path]) -> bool:
    root = now.repository.root
    is_checked = any(
        path.is_relative_to(root) and path.relative_to(root).as_posix() in now.inventory for path in changed
    )
    return not is_checked and before._replace(repository=now.repository) == now


def _rounds(root: Path, config: Path | None, written: Collection[Path]) -> Iterator[set[Path]]:
    """No path once the watcher is running, so that no change can slip by the first check; then those that changed."""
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
        yield set()
        for changes in batches:
            changed = set(_foreign(changes, written))
            if config in changed or _any_visible(root, changed):
                yield changed
    except (OSError, RuntimeError) as error:
        advice = "Set WATCHFILES_FORCE_POLLING=1 if the system has run out of file watches."
        raise SkillLintError(f"{root} cannot be watched: {error}. {advice}") from error


def _foreign(changes: _Changes, written: Collection[Path]) -> Iterator[Path]:
    """The changed paths, less our own output."""
    for change, name in changes:
        path = Path(name)
        if change is watchfiles.Change.modified and (_is_own_stream(path) or path.is_dir()):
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
