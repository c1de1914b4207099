"""Analyse many files on several cores. The workers run under every start method."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from skill_lint.engine.analysis import Analyser, Analysis, Job
from skill_lint.engine.collector import relax_collector
from skill_lint.rulebook.selection import Selection
from skill_lint.settings.tables import Table
from skill_lint.settings.values import Settings

_BATCH_SIZE = 16
_analysers: list[Analyser] = []


@contextmanager
def in_pool(analyser: Analyser, count: int) -> Iterator[Callable[[Sequence[Job]], Iterator[Analysis]]]:
    """Gives what takes the jobs. Its results stop early if workers cannot be had, or if one dies."""
    work = (analyser.selection.settings.values, analyser.role_rules)
    others = set(multiprocessing.active_children())
    pool = None
    with suppress(OSError, NotImplementedError):
        pool = ProcessPoolExecutor(count, initializer=_start, initargs=work)
    try:
        yield partial(_submit, pool)
        if pool:
            pool.shutdown()
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        if pool:
            pool.shutdown()


def _submit(pool: ProcessPoolExecutor | None, jobs: Sequence[Job]) -> Iterator[Analysis]:
    batches: deque[Future[list[Analysis]]] = deque()
    if pool:
        with suppress(OSError, BrokenExecutor), _interrupts_held():
            for at in range(0, len(jobs), _BATCH_SIZE):
                batches.append(pool.submit(_analyse, jobs[at : at + _BATCH_SIZE]))
    return _results(batches)


def _results(batches: deque[Future[list[Analysis]]]) -> Iterator[Analysis]:
    with suppress(BrokenExecutor):
        while batches:
            yield from batches.popleft().result()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit the mask, so Ctrl-C cannot reach one before it has started to ignore it."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start(values: Table, role_rules: Sequence[str]) -> None:
    # Ctrl-C goes to the whole process group, and the parent answers for it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    relax_collector()
    _analysers.append(Analyser(Selection(Settings(values)), role_rules))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _analyse(jobs: Sequence[Job]) -> list[Analysis]:
    return list(map(_analysers[0].analyse, jobs))
